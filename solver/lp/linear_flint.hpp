// Exact linear algebra, by FLINT. Matrices are given row by row.
#pragma once

#include <optional>
#include <vector>

#include "solver/lp/fractions.hpp"

namespace oddsmith {

struct InverseEdge {
  Fractions row;
  Fractions column;
};

// The last row and the last column of a square matrix's inverse; nothing if it is singular.
std::optional<InverseEdge> invert_last(const std::vector<Integer>& entries, std::size_t size);

// A basis of the vectors that the matrix sends to zero.
std::vector<std::vector<Integer>> null_space(const std::vector<Integer>& entries, std::size_t columns);

}  // namespace oddsmith
