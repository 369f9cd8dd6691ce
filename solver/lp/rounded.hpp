// A matrix's payoffs as doubles: to compare them quickly, and to hand them to a guide.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/lp/matrix.hpp"

namespace oddsmith {

// Entries in [-1, 1], row by row, with about the optimal bases of the game that they come from.
struct FloatMatrix {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<double> entries;

  double operator()(std::size_t row, std::size_t column) const { return entries[row * columns + column]; }
};

class RoundedPayoffs {
 public:
  explicit RoundedPayoffs(const Matrix& matrix);

  // The exact order of two of the matrix's `values`. Rounding is monotone, so only a tie needs the fractions.
  bool less(std::uint32_t a, std::uint32_t b) const {
    if (nearest_[a] != nearest_[b]) return nearest_[a] < nearest_[b];
    return a != b && matrix_.values[a] != matrix_.values[b] && matrix_.values[a] < matrix_.values[b];
  }

  // The payoffs are not all equal.
  FloatMatrix normalised() const;

 private:
  const Matrix& matrix_;
  std::vector<double> nearest_;
};

}  // namespace oddsmith
