#pragma once

#include "solver/dp/answer.hpp"
#include "solver/game/graph.hpp"

namespace oddsmith {

// The mean of the square of a measure's total, in a game of pure chance. Play that does not end in `outcome`
// counts as 0.
Value mean_square(const Graph& chain, std::size_t measure, int outcome, const Query& query);

}  // namespace oddsmith
