#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace oddsmith {

struct Mixes {
  std::vector<double> row;
  std::vector<double> column;
};

// A guess at optimal strategies of a small matrix game, given row by row: both are distributions, but
// nothing more is proven. Defined for double and long double, the precision in which it pivots.
template <class Float>
Mixes guess_strategies(std::span<const double> payoffs, std::size_t rows, std::size_t columns);

}  // namespace oddsmith
