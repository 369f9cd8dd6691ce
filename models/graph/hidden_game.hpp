// A game whose choices say what their players see.
#pragma once

#include "models/graph/graph.hpp"

namespace oddsmith::graph {

// Whether some choice that play can reach says so.
bool hides_information(const Rules& rules);

Answer solve_hidden(const std::shared_ptr<const Rules>& rules, const Query& query);

// Each side is played by an agent that is told only what its player sees.
Simulator hidden_simulator(const std::shared_ptr<const Rules>& rules, const Query& query);

}  // namespace oddsmith::graph
