#include "solver/lp/fractions.hpp"

#include <string>

#include "solver/error.hpp"

namespace oddsmith {

Integer row_denominator(const Matrix& matrix, std::size_t row, std::span<const std::size_t> columns) {
  Integer common = 1;
  for (const std::size_t column : columns) include_denominator(common, matrix(row, column));
  return common;
}

void require_room(std::size_t integers, std::size_t bits) {
  if (bits / 8 <= max_lp_bytes / integers) return;
  throw LimitError("an exact solution of this matrix game needs more than the limit of " +
                   std::to_string(max_lp_bytes >> 30) + " GiB; round its payoffs to fewer digits");
}

}  // namespace oddsmith
