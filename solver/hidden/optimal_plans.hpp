#pragma once

#include <vector>

#include "solver/hidden/sequence_form.hpp"

namespace oddsmith::hidden {

// A plan, and the payoff of the opponent's best reply to it: a proven bound on the game's value.
struct Guarantee {
  std::vector<Integer> plan;  // its weights are in units of the first, which is the empty sequence's
  Rational payoff;
};

// The exact finish counts its work in operations on machine words, roughly, so that where it stops does not
// depend on the machine.
struct WorkLimits {
  double for_bounds;  // past this, bounds are accepted if they are narrow enough for an answer
  double in_all;      // past this, it throws LimitError
};

WorkLimits work_limits(const Query& query);

// Plans whose guarantees are equal, and so optimal; or, past the limit for bounds, nearly equal.
ByPlayer<Guarantee> optimal_plans(const SequenceForm& form, const Query& query, const WorkLimits& limits);

}  // namespace oddsmith::hidden
