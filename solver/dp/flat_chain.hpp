#pragma once

#include "solver/dp/chain.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith {

// The chain written out as a graph of chance and terminal states, with the same roots in the same order.
// Fixing the strategies breaks up cycles, so a game that has any is explored afresh in this way.
Graph flatten(const Chain& chain, const Query& query);

// Whether a choice whose move is settled can be left out, for the state that the move leads to.
bool can_be_skipped(const Graph& graph, StateId choice, Edge taken);

}  // namespace oddsmith
