#pragma once

#include "solver/dp/chain.hpp"
#include "solver/game/limits.hpp"

namespace oddsmith {

// The chain written out as a graph of chance and terminal states, with the same roots in the same order.
// Fixing the strategies breaks up cycles, so a game that has any is explored afresh in this way.
Graph flatten(const Chain& chain, Limits limits);

}  // namespace oddsmith
