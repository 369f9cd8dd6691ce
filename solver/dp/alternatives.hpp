// A game has one value, but it may have many optimal strategies, and they need not lead to the same figures.
#pragma once

#include <functional>

#include "solver/dp/answer.hpp"
#include "solver/dp/chain.hpp"

namespace oddsmith {

// Whether other optimal strategies may give other figures from this start. It is false only if they are
// proven not to, or to be endless where the answer's own are not. `is_unique` says whether a simultaneous
// state is proven to have no other optimal mixes.
bool depends_on_strategies(const Chain& played, StateId start, const Answer& answer,
                           const std::function<bool(StateId)>& is_unique);

// The same where any strategies at all may be optimal.
bool depends_on_strategies(const Graph& graph, const Answer& answer);

// For an answer from strategies that are only proven to come close to the game's value. Its outcomes are
// replaced by what that value says of them. Where it cannot settle every figure, they depend on the
// strategies.
void allow_for_better_play(const Graph& graph, const Value& value, Answer& answer);

}  // namespace oddsmith
