#pragma once

#include <optional>

#include "solver/number/rational.hpp"

namespace oddsmith {

// The fraction congruent to `residue`, which is from 0 to modulus - 1, with both terms below
// sqrt(modulus / 2), if there is one.
std::optional<Rational> fraction_with_residue(const Integer& residue, const Integer& modulus);

}  // namespace oddsmith
