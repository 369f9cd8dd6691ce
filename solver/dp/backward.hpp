#pragma once

#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"
#include "solver/game/graph.hpp"

namespace oddsmith {

// The outcomes and expectations of a chain from all its roots at once, carried back from the end of play.
// Defined for Layered, Fractions and Bounds<long double>.
template <class Numbers>
Answers backward(const Graph& chain, const Schema& schema, Numbers numbers, const Query& query);

}  // namespace oddsmith
