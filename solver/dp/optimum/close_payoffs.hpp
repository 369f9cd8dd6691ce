// In a game with two payoffs, the value tells how likely each is. If they lie close together, bounds on the
// value must be narrower than usual to tell that to 1e-9.
#pragma once

#include "solver/dp/optimum/optimize.hpp"

namespace oddsmith {

// Replaces an optimum whose bounds are too wide for that. It solves the game again with its payoffs spread.
std::unique_ptr<Optimum> sharpened(std::unique_ptr<Optimum> optimum, const Graph& graph,
                                   const StateSpace& space, const Query& query);

}  // namespace oddsmith
