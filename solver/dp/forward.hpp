#pragma once

#include "solver/dp/answer.hpp"
#include "solver/dp/chain.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith {

class Waves;

// The whole answer from one start of a chain without cycles, by letting probability flow to the endings.
// Defined for Layered, Fractions and Bounds. Only Layered takes `waves`.
template <class Numbers>
Answer forward(const Chain& chain, StateId start, const Schema& schema, Numbers numbers, const Query& query,
               Waves* waves = nullptr);

// Whether every way to a state counts the same measures, as with the armies lost in a battle. The forward
// pass then carries one number a state, and is cheaper than the backward one. For a chain with one root.
bool measures_follow_from_state(const Chain& chain);

}  // namespace oddsmith
