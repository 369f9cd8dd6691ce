#pragma once

#include <memory>
#include <optional>
#include <unordered_map>

#include "solver/dp/answer.hpp"
#include "solver/dp/chain.hpp"
#include "solver/dp/optimum/optimize.hpp"

namespace oddsmith {

class ChainAnswers;

// Solves an explored game: first how to play, then what comes of playing so. The graph and the state space
// must outlive it.
class Evaluation {
 public:
  Evaluation(const Graph& graph, const StateSpace& space, Schema schema, const Query& query);
  ~Evaluation();

  Evaluation(const Evaluation&) = delete;
  Evaluation& operator=(const Evaluation&) = delete;

  // Empty for a game without decisions. It may be read from several threads; the rest is for one at a time.
  const Policy& policy() const { return optimum_->policy(); }

  Answer answer(std::size_t root);

  Chain played() const { return {graph_, space_, policy()}; }

  // The payoff from any state, under optimal play. It is worked out when it is asked for, and is exact
  // wherever the answer is.
  Worth value(StateId state);

  // These throw std::invalid_argument unless the state is a choice. The first gives the payoff after each
  // move. The second gives every optimal move, the policy's own first; under bounds, all that are not proven
  // worse.
  std::vector<Worth> move_values(StateId choice);
  std::vector<std::uint32_t> best_moves(StateId choice);

 private:
  template <class Work>
  auto within_allowance(const Work& work);
  std::unique_ptr<Optimum> find_optimum() const;
  std::vector<Worth> values(std::span<const StateId> states);
  ChainAnswers& chain_answers();
  void add_payoff(std::size_t root, Answer& answer);

  const Graph& graph_;
  const StateSpace& space_;
  Schema schema_;
  Query query_;
  std::optional<std::size_t> objective_;
  std::unique_ptr<Optimum> optimum_;
  bool may_give_up_fractions_;
  bool has_given_up_fractions_ = false;
  std::unique_ptr<Optimum> in_bounds_;  // for values, if they were given up after `optimum_` was found
  bool is_optimum_in_fractions_ = false;
  std::optional<Graph> flat_;
  std::unique_ptr<ChainAnswers> chain_answers_;
  std::unordered_map<StateId, bool> has_unique_mixes_;
};

}  // namespace oddsmith
