#pragma once

#include "solver/lp/basis.hpp"
#include "solver/lp/tableau.hpp"

namespace oddsmith {

// Pivots on from `start`, which may be empty, singular or infeasible. An exact tableau ends at an optimal
// basis, a rounded one at a guess.
Basis simplex(Tableau tableau, const Basis& start, Monitor monitor = {});

}  // namespace oddsmith
