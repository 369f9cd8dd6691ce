// Clearing a matrix game's fractions, within the memory that its solution may take.
#pragma once

#include <span>

#include "solver/linear/like_fractions.hpp"
#include "solver/lp/matrix.hpp"

namespace oddsmith {

// The least common denominator of a row's entries in these columns.
Integer row_denominator(const Matrix& matrix, std::size_t row, std::span<const std::size_t> columns);

inline constexpr std::size_t max_lp_bytes = std::size_t{2} << 30;

// Throws LimitError if that many integers of that length would take more than max_lp_bytes.
void require_room(std::size_t integers, std::size_t bits);

}  // namespace oddsmith
