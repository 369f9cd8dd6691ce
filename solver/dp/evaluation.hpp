#pragma once

#include <optional>

#include "solver/dp/answer.hpp"
#include "solver/dp/chain.hpp"
#include "solver/dp/optimize.hpp"

namespace oddsmith {

// Exact values may not pass this many bits where players move at once: each further layer takes far longer.
inline constexpr std::size_t max_exact_bits = 1 << 20;

// Solves an explored game: first how to play, then what comes of playing so. It picks the pass and the
// number system for each. The graph and the state space must outlive it.
class Evaluation {
 public:
  Evaluation(const Graph& graph, const StateSpace& space, Schema schema, const Query& query);

  const Policy& policy() const { return optimum_.policy; }
  Answer answer(std::size_t root);

 private:
  Chain played() const { return {graph_, space_, policy()}; }
  Chain chain() const { return flat_ ? Chain(*flat_) : played(); }
  Answer chain_answer(std::size_t root);
  Answer summary(std::size_t root);
  void describe_payoffs(Law& law) const;

  // Runs `pass` on the first number system that is up to it.
  template <class Float, class Pass>
  auto with_numbers(const Graph& graph, const Pass& pass);

  const Graph& graph_;
  const StateSpace& space_;
  Schema schema_;
  Schema chain_schema_;  // without the payoff where the first pass gave it
  Query query_;
  bool use_bounds_;
  bool bounds_too_wide_ = false;
  Optimum optimum_;
  std::optional<Graph> flat_;
  Answers summaries_;
};

}  // namespace oddsmith
