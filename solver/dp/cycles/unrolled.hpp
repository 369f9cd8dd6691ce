#pragma once

#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"
#include "solver/game/graph.hpp"

namespace oddsmith {

// An endless distribution is cut where less than this remains.
inline constexpr double endless_tail = 1e-9;

// Completes the answer of a chain with cycles: removes the means that are infinite, and adds the
// distributions and the law where the query asks for them.
void describe_endless_play(const Graph& chain, StateId start, const Query& query, Answer& answer);

}  // namespace oddsmith
