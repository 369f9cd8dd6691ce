#pragma once

#include <optional>

#include "solver/number/rational.hpp"

namespace oddsmith::python {

// The number that was meant by a float, or nothing if it is not finite.
//
// One that prints with up to 12 significant digits was typed, and is that decimal. A longer one was worked
// out, as 1/3 or 0.1 + 0.2 is. If it is below 100 in size, it is the fraction with the least denominator, up
// to a million, that lies within 1e-14 of it relatively. Failing that, it too is the decimal that it prints
// as.
std::optional<Rational> meant_by(double number);

}  // namespace oddsmith::python
