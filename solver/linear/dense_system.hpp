// Exact linear algebra on dense matrices of integers, which are given row by row.
#pragma once

#include <optional>
#include <vector>

#include "solver/linear/inverse.hpp"

namespace oddsmith {

// As invert_last(), for a large matrix.
std::optional<InverseEdge> invert_last_by_lifting(const std::vector<Integer>& entries, std::size_t size,
                                                  Monitor monitor = {});

// The reduced row echelon form, without its rows of zeros, over a positive denominator.
LikeFractions echelon_form(const std::vector<Integer>& entries, std::size_t width, Monitor monitor = {});

}  // namespace oddsmith
