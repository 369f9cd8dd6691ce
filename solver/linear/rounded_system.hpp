// A sparse square system in doubles, by SuiteSparse's KLU. The result is a guess, and proves nothing.
#pragma once

#include <vector>

#include "solver/linear/sparse_entry.hpp"

namespace oddsmith {

// Replaces b by the x for which A x = b. False if A is singular as far as doubles can tell, or too large.
bool solve_rounded(const SparseEntries<double>& entries, std::vector<double>& b);

struct Fill {
  double operations;
  double entries;  // of the factors
};

// About what this would come to, or any other elimination of a matrix with these entries. It is found in far
// less time.
Fill foresee_fill(const SparseEntries<double>& entries, std::size_t size);

}  // namespace oddsmith
