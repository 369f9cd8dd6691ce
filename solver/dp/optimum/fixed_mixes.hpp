#pragma once

#include "solver/dp/policy.hpp"
#include "solver/dp/query.hpp"
#include "solver/game/state_space.hpp"

namespace oddsmith {

// The game in which one player's mixes are known. The other chooses his move, and chance then draws the first
// one's. Its value is what those mixes guarantee. The game's states keep their numbers.
class FixedMixes final : public Explorable, public StateSpace {
 public:
  // The policy is read only here.
  FixedMixes(const Graph& game, const StateSpace& space, const Policy& policy, Player fixed,
             const Query& query);

  const Graph& graph() const { return graph_; }

  std::size_t size() const override { return game_.size() + replies_.size(); }
  void describe(StateId id, Graph& graph) override;
  std::string name(StateId id) const override {
    return space_.name(id < game_.size() ? id : replies_[id - game_.size()].first);
  }

 private:
  void draw_move(StateId id, Graph& graph) const;

  const Graph& game_;
  const StateSpace& space_;
  const Policy& policy_;
  bool fixes_rows_;
  std::vector<std::pair<StateId, int>> replies_;
  Graph graph_;
};

}  // namespace oddsmith
