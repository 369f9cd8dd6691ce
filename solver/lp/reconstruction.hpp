#pragma once

#include <optional>
#include <vector>

#include "solver/lp/fractions.hpp"

namespace oddsmith {

// Fractions with these residues, each of whose terms is at most modulus / 2^spare_bits; nothing if none are
// found. Short enough fractions always are.
std::optional<LikeFractions> fractions_with_residues(const std::vector<Integer>& residues,
                                                     const Integer& modulus, std::size_t spare_bits);

}  // namespace oddsmith
