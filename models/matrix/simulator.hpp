#pragma once

#include "models/matrix/rules.hpp"
#include "solver/lp/matrix_game.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith::matrix {

// Each player draws an option by their strategy, and the matrix says who pays.
Simulator simulator(const Rules& rules, const Equilibrium& strategies);

}  // namespace oddsmith::matrix
