#pragma once

#include <cstdint>
#include <vector>

#include "solver/game/graph.hpp"

namespace oddsmith {

// Tells a backward pass when nothing needs a state's numbers any more. The roots' are always needed.
class Readers {
 public:
  explicit Readers(const Graph& graph) : graph_(&graph) {
    // The edges of simultaneous states are not stored, and reach so far down that little could be freed.
    if (graph.simultaneous_count() > 0) return;
    waiting_.resize(graph.size());
    for (const StateId root : graph.roots()) ++waiting_[root];
    for (StateId state = 0; state < graph.size(); ++state) {
      for (const Edge edge : graph.edges(state)) ++waiting_[edge.target];
    }
  }

  // Calls `release` with each successor of which `state` was the last reader.
  template <class Release>
  void finish(StateId state, const Release& release) {
    if (waiting_.empty()) return;
    for (const Edge edge : graph_->edges(state)) {
      if (--waiting_[edge.target] == 0) release(edge.target);
    }
  }

 private:
  const Graph* graph_;
  std::vector<std::uint32_t> waiting_;
};

}  // namespace oddsmith
