#pragma once

#include <vector>

#include "solver/lp/matrix_game.hpp"

namespace oddsmith {

struct Share {
  std::size_t option = 0;
  Rational weight;
};

struct Dominated {
  std::size_t option = 0;
  std::vector<Share> by;
  bool strictly = false;  // better against every reply; otherwise never worse, and sometimes better
};

struct Dominance {
  std::vector<Dominated> rows;
  std::vector<Dominated> columns;
};

// Every option that another dominates, if only weakly, or that a mixture dominates strictly.
Dominance find_dominance(const Matrix& matrix, const Equilibrium& optimum, Monitor monitor = {});

}  // namespace oddsmith
