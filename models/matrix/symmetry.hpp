#pragma once

#include "models/matrix/digraph_nauty.hpp"
#include "solver/lp/matrix.hpp"

namespace oddsmith::matrix {

struct Symmetry {
  Integer automorphisms;    // the ways to rename the options that change no payoff
  bool transitive = false;  // whether they take any option to any other
};

// The matrix is minus its transpose.
Symmetry find_symmetry(const Matrix& payoffs, Monitor monitor = {});

Integer group_order(const Automorphisms& automorphisms);

}  // namespace oddsmith::matrix
