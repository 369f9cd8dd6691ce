#pragma once

#include <string>

#include "solver/number/rational.hpp"

namespace oddsmith {

enum class Rounding { nearest, down, up };

std::string to_string(const Integer& x);

// "8/15", or "3" for an integer.
std::string to_string(const Rational& x);

// With exactly `digits` decimals, correctly rounded. `nearest` sends a tie to the even digit.
std::string to_decimal(const Rational& x, int digits, Rounding rounding = Rounding::nearest);

}  // namespace oddsmith
