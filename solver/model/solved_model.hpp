#pragma once

#include <memory>
#include <optional>

#include "solver/dp/evaluation.hpp"
#include "solver/hidden/equilibrium.hpp"
#include "solver/model/model.hpp"

namespace oddsmith {

// All that can be asked of a model. Each part is worked out when it is first needed, by one thread at a time.
class SolvedModel {
 public:
  // Throws InputError if the players have nothing to play for.
  SolvedModel(std::shared_ptr<Model> model, Query query);

  Model& model() const { return *model_; }
  const Query& query() const { return query_; }

  // With the strategies at the model's named decisions, or else its information sets.
  Answer answer();

  // For a model with hidden information.
  const hidden::StrategyPair& hidden_strategies();

  // The rest is for a model without. The evaluation gives the worth of states and moves.
  Evaluation& evaluation();
  bool is_evaluated() const { return evaluation_ != nullptr; }

  // The probability of each move at a decision: for its player, or for the row and the column.
  std::vector<std::vector<Rational>> mixes(StateId decision);

  // Whether play that follows the strategies from here never ends, and always comes back here.
  bool is_trap(StateId from);

  // Work that was stopped cannot go on. This drops it, and later work answers to these instead.
  void restart(std::stop_token stop, Progress* progress);

 private:
  void add_strategies(Answer& answer);
  std::vector<RatedMove> ranked_moves(const NamedDecision& choice);

  std::shared_ptr<Model> model_;
  Query query_;
  std::unique_ptr<Evaluation> evaluation_;
  std::optional<Answer> odds_;
  std::optional<hidden::StrategyPair> hidden_strategies_;
};

}  // namespace oddsmith
