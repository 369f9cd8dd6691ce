// Zero-sum matrix games: Matrix, solve_matrix_game() and is_equilibrium().
#pragma once

#include "solver/error.hpp"
#include "solver/lp/matrix_game.hpp"
