#include "solver/dp/chain.hpp"

namespace oddsmith {

std::vector<bool> Chain::reach(std::span<const StateId> starts) const {
  std::vector<bool> reached(graph_->size());
  std::vector<StateId> waiting;
  const auto visit = [&](StateId state) {
    if (!reached[state]) waiting.push_back(state);
    reached[state] = true;
  };
  std::ranges::for_each(starts, visit);
  while (!waiting.empty()) {
    const StateId state = waiting.back();
    waiting.pop_back();
    visit_successors(state, [&](StateId next, const Measures& /*step*/) { visit(next); });
  }
  return reached;
}

bool Chain::has_alternatives(StateId start) const {
  if (!graph_->has_decisions()) return false;
  const std::vector<bool> reached = reach({&start, 1});
  for (StateId state = 0; state < graph_->size(); ++state) {
    if (!reached[state]) continue;
    if (policy_->tied[state]) return true;
    if (graph_->kind(state) != Kind::simultaneous) continue;
    if (graph_->simultaneous(state).rows > 1 || graph_->simultaneous(state).columns > 1) return true;
  }
  return false;
}

}  // namespace oddsmith
