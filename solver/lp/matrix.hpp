#pragma once

#include <cstdint>
#include <vector>

#include "solver/number/rational.hpp"

namespace oddsmith {

// What the column player pays the row player. Most games repeat a few payoffs many times, so a cell holds
// the position of its payoff in `values`, where one may stand more than once.
struct Matrix {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<Rational> values;
  std::vector<std::uint32_t> cells;  // row by row

  const Rational& operator()(std::size_t row, std::size_t column) const {
    return values[cells[row * columns + column]];
  }
};

}  // namespace oddsmith
