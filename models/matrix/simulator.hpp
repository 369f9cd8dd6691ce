#pragma once

#include "models/matrix/rules.hpp"
#include "solver/lp/matrix_game.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith {

// Each player draws an option by their strategy, and the matrix says who pays.
Simulator matrix_simulator(const MatrixRules& rules, const Equilibrium& strategies);

}  // namespace oddsmith
