// Which of several equally good moves is played, in a game with cycles.
#pragma once

#include "solver/dp/policy.hpp"
#include "solver/dp/scoring.hpp"

namespace oddsmith {

// Gives each settled choice the first of its optimal moves, unless another ends a game that would go on for
// ever, or is needed to earn the value. It looks only at which moves are ruled out, so the result does not
// depend on the arithmetic that ruled them out.
void break_ties(const Graph& graph, const StateSpace& space, const Scoring& scoring, const OpenChoices& open,
                Policy& policy);

}  // namespace oddsmith
