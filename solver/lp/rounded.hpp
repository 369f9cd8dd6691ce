// A matrix's payoffs as doubles: to compare them quickly, and to hand them to a guide.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/lp/matrix.hpp"

namespace oddsmith {

// A game with about the same optimal bases as another, and a value in [-1, 1]. Its entries, given row by row,
// are finite.
struct FloatMatrix {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<double> entries;

  double operator()(std::size_t row, std::size_t column) const { return entries[row * columns + column]; }
};

// A player's safest single option, and the worst that can happen to it: a position in the matrix's values.
struct SafestOption {
  std::size_t option = 0;
  std::uint32_t payoff = 0;
};

class RoundedPayoffs {
 public:
  explicit RoundedPayoffs(const Matrix& matrix);

  double nearest(std::uint32_t value) const { return nearest_[value]; }

  // The exact order of two of the matrix's `values`. Rounding is monotone, so only a tie needs the fractions.
  bool less(std::uint32_t a, std::uint32_t b) const {
    if (nearest_[a] != nearest_[b]) return nearest_[a] < nearest_[b];
    return a != b && matrix_.values[a] != matrix_.values[b] && matrix_.values[a] < matrix_.values[b];
  }

  // The value lies between their payoffs. Of several, each is the first.
  SafestOption safest_row() const;
  SafestOption safest_column() const;

  // The game has no saddle point.
  FloatMatrix normalised() const;

 private:
  const Matrix& matrix_;
  std::vector<double> nearest_;
};

}  // namespace oddsmith
