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

  std::uint32_t cell(std::size_t row, std::size_t column) const { return cells[row * columns + column]; }
  const Rational& operator()(std::size_t row, std::size_t column) const { return values[cell(row, column)]; }
};

// A matrix that keeps each of these payoffs, given row by row, in a place of its own.
Matrix make_matrix(std::size_t columns, std::vector<Rational> payoffs);

// The same game with the players exchanged: minus the transpose.
Matrix exchange_players(const Matrix& matrix);

}  // namespace oddsmith
