// Fractions over one denominator, which add and compare without a gcd.
#pragma once

#include <vector>

#include "solver/number/rational.hpp"

namespace oddsmith {

struct LikeFractions {
  std::vector<Integer> numerators;
  Integer denominator = 1;
};

LikeFractions over_one_denominator(const std::vector<Rational>& numbers);

// Raises `common` to its least multiple that the denominator of x divides.
void include_denominator(Integer& common, const Rational& x);

// x times `scale`, which is a multiple of its denominator.
Integer scale_to_integer(const Rational& x, const Integer& scale);

}  // namespace oddsmith
