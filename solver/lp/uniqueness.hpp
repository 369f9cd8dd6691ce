#pragma once

#include "solver/lp/matrix_game.hpp"

namespace oddsmith {

struct Uniqueness {
  bool row = false;
  bool column = false;
};

// Whether each player has no optimal strategy but the one in `optimum`. Either answer is proven.
Uniqueness prove_uniqueness(const Matrix& matrix, const Equilibrium& optimum, Monitor monitor = {});

// True only if both are unique. It is quick, since it gives up on a large game that is degenerate.
bool are_surely_unique(const Matrix& matrix, const Equilibrium& optimum, Monitor monitor = {});

}  // namespace oddsmith
