// Exact linear algebra, by FLINT. Matrices are given row by row.
#pragma once

#include <optional>
#include <vector>

#include "solver/linear/inverse.hpp"

namespace oddsmith {

// As invert_last(), for any matrix.
std::optional<InverseEdge> invert_last_by_flint(const std::vector<Integer>& entries, std::size_t size);

// The fraction congruent to `residue` with both terms at most sqrt(modulus / 2), if there is one.
std::optional<Rational> fraction_with_residue(const Integer& residue, const Integer& modulus);

// The reduced row echelon form, without its rows of zeros, over a positive denominator.
LikeFractions echelon_form(const std::vector<Integer>& entries, std::size_t columns);

// The rank of a matrix of residues modulo a prime.
std::size_t rank_modulo(const std::vector<std::uint32_t>& residues, std::size_t columns, std::uint32_t prime);

}  // namespace oddsmith
