#pragma once

#include <span>
#include <vector>

#include "solver/dp/policy.hpp"
#include "solver/game/state_space.hpp"

namespace oddsmith {

// A game with both players' strategies fixed, so that only chance is left. It is a view, and copies nothing.
class Chain {
 public:
  // For a graph without decisions.
  explicit Chain(const Graph& graph) : graph_(&graph) {}
  Chain(const Graph& graph, const StateSpace& space, const Policy& policy)
      : graph_(&graph), space_(&space), policy_(&policy) {}

  const Graph& graph() const { return *graph_; }
  const StateSpace& space() const { return *space_; }
  const Policy& policy() const { return *policy_; }

  // At a chance state all its edges, and at a choice the one that is taken.
  std::span<const Edge> edges(StateId state) const {
    return graph_->is_choice(state) ? graph_->edges(state).subspan(policy_->moves[state], 1)
                                    : graph_->edges(state);
  }
  const Weight& total_weight(StateId state) const {
    return graph_->is_choice(state) ? graph_->weight(graph_->edges(state).front())
                                    : graph_->total_weight(state);
  }

  // At a simultaneous state: the mixes, and where a row leads, by column, as far as columns are played.
  const MixedPlay& play(StateId state) const { return policy_->play(state); }
  void successors(StateId state, std::uint32_t row, std::vector<StateId>& by_column) const {
    by_column.resize(play(state).column.back().move + 1);
    space_->row(state, static_cast<int>(row), by_column);
  }

  // Calls `visit` with each state that play can come to next, and with what is counted on the way.
  template <class Visit>
  void visit_successors(StateId state, const Visit& visit) const {
    for (const Edge edge : edges(state)) visit(edge.target, graph_->measures(edge));
    if (graph_->kind(state) != Kind::simultaneous) return;
    std::vector<StateId> next;
    for (const WeightedMove& row : play(state).row) {
      successors(state, row.move, next);
      for (const WeightedMove& column : play(state).column)
        visit(next[column.move], graph_->simultaneous(state).measures);
    }
  }

  // The states that play can come to from these.
  std::vector<bool> reach(std::span<const StateId> starts) const;

  // Whether play comes to a state where another strategy may be optimal too.
  bool has_alternatives(StateId start) const;

 private:
  const Graph* graph_;
  const StateSpace* space_ = nullptr;
  const Policy* policy_ = nullptr;
};

// The probabilities of a mix's moves, in its order.
template <class Numbers>
std::vector<typename Numbers::Share> shares_of(const Mix& mix, const Numbers& numbers) {
  const Weight total = total_of(mix);
  std::vector<typename Numbers::Share> shares;
  shares.reserve(mix.size());
  for (const WeightedMove& entry : mix) shares.push_back(numbers.share(entry.weight, total));
  return shares;
}

}  // namespace oddsmith
