// Fractions over one denominator, which add and compare without a gcd.
#pragma once

#include <span>
#include <vector>

#include "solver/lp/matrix.hpp"

namespace oddsmith {

struct LikeFractions {
  std::vector<Integer> numerators;
  Integer denominator = 1;
};

LikeFractions over_one_denominator(const std::vector<Rational>& numbers);

// The least common denominator of a row's entries in these columns.
Integer row_denominator(const Matrix& matrix, std::size_t row, std::span<const std::size_t> columns);

inline constexpr std::size_t max_lp_bytes = std::size_t{2} << 30;

// Throws LimitError if that many integers of that length would take more than max_lp_bytes.
void require_room(std::size_t integers, std::size_t bits);

// x times `scale`, which is a multiple of its denominator.
Integer scale_to_integer(const Rational& x, const Integer& scale);

}  // namespace oddsmith
