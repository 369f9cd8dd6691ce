#pragma once

#include "models/risk/rules.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith::risk {

// The fractions grow by a dozen bits for each army that can fall, and the time with the square of that.
inline constexpr int max_exact_armies = 250'000;

// Rough, and on the low side, so that only what is surely too large is refused before it is tried.
struct Size {
  double armies;                // that can fall
  double states;                // on the general engine
  double states_after_opening;  // where the closed form applies
};

Size size_of(const Battle& battle);

// Throws LimitError if that many states, with this battle's numbers, are too much.
void require_feasible(const Battle& battle, double states, const Query& query);

}  // namespace oddsmith::risk
