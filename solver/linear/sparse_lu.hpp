// Sparse Gaussian elimination in an exact field. Nothing is rounded, so any entry but 0 will do as a pivot,
// and each is chosen to add few new entries (Markowitz, 1957).
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "solver/game/limits.hpp"
#include "solver/linear/sparse_entry.hpp"
#include "solver/progress.hpp"

namespace oddsmith {

// Defined for Rational and Residue.
template <class Number>
class SparseLu {
 public:
  // Nothing if the matrix is singular, or once a pivot would change more than `max_updates` entries.
  static std::optional<SparseLu> factor(std::size_t size, const SparseEntries<Number>& entries,
                                        const Limits& limits, Monitor monitor,
                                        std::size_t max_updates = SIZE_MAX);

  // The x for which A x = b, and that for which x A = b.
  std::vector<Number> solve(std::vector<Number> b, Monitor monitor = {}) const;
  std::vector<Number> solve_transposed(std::vector<Number> b, Monitor monitor = {}) const;

 private:
  using Line = std::vector<std::pair<std::uint32_t, Number>>;

  struct Pivot {
    std::uint32_t row;
    std::uint32_t column;
    Number inverse;
    Line lower{};  // the rest of its column, by row
    Line upper{};  // the rest of its row, by column, divided by the pivot
  };

  class Submatrix;

  std::vector<Pivot> pivots_;
};

}  // namespace oddsmith
