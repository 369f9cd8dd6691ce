#pragma once

#include <optional>
#include <vector>

#include "solver/linear/like_fractions.hpp"
#include "solver/progress.hpp"

namespace oddsmith {

struct InverseEdge {
  LikeFractions row;
  LikeFractions column;
};

// The last row and the last column of the inverse of a square matrix, given row by row; nothing if it is
// singular. The method depends on the matrix's size and the length of its entries.
std::optional<InverseEdge> invert_last(const std::vector<Integer>& entries, std::size_t size,
                                       Monitor monitor = {});

}  // namespace oddsmith
