#pragma once

#include <optional>
#include <vector>

#include "solver/linear/inverse.hpp"

namespace oddsmith {

// As invert_last(), for a large matrix of short entries. Nothing if the entries are
// too long, or if the matrix is singular modulo one prime: then it may still have an inverse.
std::optional<InverseEdge> invert_last_in_words(const std::vector<Integer>& entries, std::size_t size,
                                                Monitor monitor = {});

}  // namespace oddsmith
