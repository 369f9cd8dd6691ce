// GLPK's simplex method, quiet and ready to stop.
#pragma once

#include <glpk.h>

#include <memory>

#include "solver/progress.hpp"

namespace oddsmith {

// Smaller entries are left out: GLPK's scaling multiplies entries together, and aborts if that underflows.
inline constexpr double glpk_negligible = 1e-30;

using GlpkProgram = std::unique_ptr<glp_prob, decltype(&glp_delete_prob)>;

// An empty program, for use in this thread only.
GlpkProgram make_glpk_program();

struct GlpkOptions {
  std::size_t max_pivots = 0;
  double tolerance = 1e-7;  // of bounds and of reduced costs
};

// Pivots on from the program's basis, and says whether it came to one that looks optimal.
bool run_glpk(glp_prob* program, const GlpkOptions& options, Monitor monitor);

}  // namespace oddsmith
