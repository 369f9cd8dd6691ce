// Dense Gaussian elimination modulo a prime so small that a whole row of products can be summed, in vector
// registers, before it is reduced.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "solver/progress.hpp"

namespace oddsmith {

// A row of short integers, less its long stretches of zeros: a sparse row is cheap, and a dense one a single
// run.
class WordRow {
 public:
  // The entries stand at the positions from `first` on.
  explicit WordRow(std::vector<std::int32_t> entries, std::size_t first = 0);

  std::int64_t times(std::span<const std::int32_t> x) const;

 private:
  std::vector<std::int32_t> entries_;
  std::size_t first_;
  std::vector<std::pair<std::size_t, std::size_t>> runs_;
};

// Solves A x = b modulo a prime, given A as two triangular factors.
struct WordFactors {
  std::int32_t prime = 0;
  std::vector<WordRow> lower{};  // both without their diagonals
  std::vector<WordRow> upper{};
  std::vector<std::int32_t> inverses{};  // of one diagonal. The other is all ones
  bool is_diagonal_lower = false;

  // Replaces b by x.
  void solve(std::span<std::int32_t> b) const;
};

// The greatest prime below `limit` that will do for a matrix of this rank.
std::int32_t word_prime(std::size_t rank, std::int32_t limit = INT32_MAX);

// It finds a largest regular minor: the first independent columns, and rows to go with them.
class WordLu {
 public:
  // The matrix is given row by row, in numbers between -prime and prime.
  WordLu(std::vector<std::int64_t> residues, std::size_t width, std::int32_t prime, Monitor monitor);

  std::size_t rank() const { return columns_.size(); }
  std::span<const std::size_t> rows() const { return {order_.data(), rank()}; }
  std::span<const std::size_t> other_rows() const { return std::span(order_).subspan(rank()); }
  std::span<const std::size_t> columns() const { return columns_; }  // rising

  // Of the minor, with its rows and columns in those orders.
  WordFactors factors(bool transposed) const;

 private:
  std::int64_t* row(std::size_t i) { return &work_[order_[i] * width_]; }

  std::vector<std::int64_t> work_;
  std::size_t width_;
  std::int32_t prime_;
  std::vector<std::size_t> order_;
  std::vector<std::size_t> columns_;
  std::vector<std::int32_t> inverses_;
};

}  // namespace oddsmith
