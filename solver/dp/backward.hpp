#pragma once

#include "solver/dp/answer.hpp"
#include "solver/dp/chain.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith {

// The outcomes and expectations of a chain from all its roots at once, carried back from the end of play. One
// with cycles must be flat. Defined for Layered, Fractions and Bounds<long double>.
template <class Numbers>
Answers backward(const Chain& chain, const Schema& schema, Numbers numbers, const Query& query);

}  // namespace oddsmith
