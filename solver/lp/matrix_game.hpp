// Zero-sum matrix games, solved exactly.
#pragma once

#include <vector>

#include "solver/lp/guide.hpp"
#include "solver/lp/matrix.hpp"
#include "solver/progress.hpp"

namespace oddsmith {

struct Equilibrium {
  Rational value;
  std::vector<Rational> row;  // a probability for every option
  std::vector<Rational> column;
};

// The result has passed is_equilibrium(). Throws LimitError if the numbers on the way outgrow max_lp_bytes.
Equilibrium solve_matrix_game(const Matrix& matrix, Guide guide = Guide::automatic, Monitor monitor = {});

// The certificate: both strategies are distributions, and each guarantees the value against every reply.
bool is_equilibrium(const Matrix& matrix, const Equilibrium& claim);

}  // namespace oddsmith
