#pragma once

#include <vector>

#include "solver/game/graph.hpp"
#include "solver/game/limits.hpp"
#include "solver/game/state_space.hpp"
#include "solver/progress.hpp"

namespace oddsmith {

// Visits each state that the roots can reach, once and without recursion, and arranges them in layers.
Graph explore(Explorable& space, std::vector<StateId> roots, const Limits& limits, Monitor monitor = {});

}  // namespace oddsmith
