// A sparse square system in doubles, by SuiteSparse's KLU. The result is a guess, and proves nothing.
#pragma once

#include <vector>

#include "solver/linear/sparse_entry.hpp"

namespace oddsmith {

// Replaces b by the x for which A x = b. False if A is singular as far as doubles can tell, or too large.
bool solve_rounded(const SparseEntries<double>& entries, std::vector<double>& b);

}  // namespace oddsmith
