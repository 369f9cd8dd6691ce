// Floating-point searches for the optimal basis. What they return is a guess, and may be empty.
#pragma once

#include "solver/lp/basis.hpp"
#include "solver/lp/rounded.hpp"

namespace oddsmith {

// GLPK's sparse revised simplex method, which scales rows and columns.
Basis glpk_guide(const FloatMatrix& game, Monitor monitor = {});

// A steepest-edge simplex method on the full tableau.
Basis dense_guide(const FloatMatrix& game, Monitor monitor = {});

}  // namespace oddsmith
