#pragma once

#include <optional>

#include "solver/game/state_space.hpp"

namespace oddsmith::python {

// A decision whose moves can lead to different outcomes or counts, whatever those pay.
std::optional<StateId> decision_that_matters(const Graph& graph, const StateSpace& space);

}  // namespace oddsmith::python
