#pragma once

#include "solver/lp/matrix_game.hpp"

namespace oddsmith {

struct Uniqueness {
  bool row = false;
  bool column = false;
};

// Whether each player has no optimal strategy but the one in `optimum`. Either answer is proven.
Uniqueness prove_uniqueness(const Matrix& matrix, const Equilibrium& optimum, Monitor monitor = {});

}  // namespace oddsmith
