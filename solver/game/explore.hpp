#pragma once

#include <vector>

#include "solver/game/graph.hpp"
#include "solver/game/limits.hpp"
#include "solver/game/state_space.hpp"
#include "solver/progress.hpp"

namespace oddsmith {

// Visits each state that the roots can reach, once and without recursion, and arranges them in layers.
Graph explore(Explorable& space, std::vector<StateId> roots, const Limits& limits, Monitor monitor = {});

// The same for a graph made from that of a game, which was within the limits. Its states do not count as more
// of the game's.
Graph explore_derived(Explorable& space, std::vector<StateId> roots, Limits limits, Monitor monitor);

}  // namespace oddsmith
