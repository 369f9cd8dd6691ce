#pragma once

#include "solver/dp/answer.hpp"
#include "solver/dp/chain.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith {

// The outcomes and expectations of a chain from all its roots at once, carried back from the end of play. One
// with cycles must be flat. With `given`, only that outcome is worked out, and the means count only play that
// ends so.
Answers backward(const Chain& chain, const Schema& schema, std::optional<int> given, NumberSystem system,
                 const Query& query);

}  // namespace oddsmith
