// Balanced games to choose from: the tournaments on 0..size-1 that a rotation preserves.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/number/rational.hpp"

namespace oddsmith::matrix {

inline constexpr std::int64_t max_design_size = 31;

struct Design {
  std::vector<int> beats;  // x beats y when x - y mod size is one of these
  Integer automorphisms;
};

// One for each isomorphism class, given by the least list in it, in ascending order. The size is odd.
std::vector<Design> rps_designs(std::int64_t size);

}  // namespace oddsmith::matrix
