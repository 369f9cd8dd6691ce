#pragma once

#include <vector>

#include "solver/game/graph.hpp"
#include "solver/game/limits.hpp"
#include "solver/game/state_space.hpp"
#include "solver/progress.hpp"

namespace oddsmith {

// Visits each state that the roots can reach, once and without recursion, and arranges them in layers.
Graph explore(Explorable& space, std::vector<StateId> roots, const Limits& limits, Monitor monitor = {});

// The same for a game of its own types. With no starts given, there is one: the game's own.
template <class States>
Graph explore_game(States& states, const Limits& limits, Monitor monitor,
                   std::span<const typename States::State> starts = {}) {
  std::vector<StateId> roots;
  for (const auto& start : starts) roots.push_back(states.number(start));
  if (starts.empty()) roots.push_back(states.number(states.game().start()));
  Graph graph = explore(states, std::move(roots), limits, monitor);
  // In the order of a dense index, the cells of a matrix lead to neighbours in memory.
  using G = std::remove_cvref_t<decltype(states.game())>;
  if constexpr (HasDenseIndex<G> && HasSimultaneousMoves<G>) {
    if (graph.simultaneous_count() > 1) graph.renumber(states.sort_by_index());
  }
  return graph;
}

// The same for a graph made from that of a game, which was within the limits. Its states do not count as more
// of the game's.
Graph explore_derived(Explorable& space, std::vector<StateId> roots, Limits limits, Monitor monitor);

}  // namespace oddsmith
