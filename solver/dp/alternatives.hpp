// A game has one value, but it may have many optimal strategies, and they need not lead to the same outcomes.
#pragma once

#include <functional>

#include "solver/dp/answer.hpp"
#include "solver/dp/chain.hpp"

namespace oddsmith {

// False only if the value alone settles the chance of each outcome in the answer, whatever is played.
bool outcomes_are_free(const Graph& graph, const Answer& answer);

// False only if all optimal strategies give the answer's outcomes from this start, or are endless where its
// own are not. `is_unique` says whether a simultaneous state is proven to have no other optimal mixes.
bool outcomes_may_differ(const Chain& played, StateId start, const Answer& answer,
                         const std::function<bool(StateId)>& is_unique);

// For a game whose outcomes depend on the strategies. Throws InputError if it has no payoff and no objective.
void require_an_aim(const Graph& graph, const Schema& schema);

}  // namespace oddsmith
