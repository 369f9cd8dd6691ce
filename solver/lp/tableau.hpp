// The simplex tableau of a game in long integers. With the payoffs B shifted to make the value positive, the
// program is
//
//     maximise sum y,  where  B y <= 1,  y >= 0,
//
// whose solution is the column player's strategy divided by the value. Each row says: the basic variable
// plus the entries times the nonbasic ones equals the last entry.
#pragma once

#include <vector>

#include "solver/lp/basis.hpp"

namespace oddsmith {

class Tableau {
 public:
  // Fraction-free (Edmonds, 1967): every entry is a minor of the first tableau, over one denominator.
  static Tableau exact(const Matrix& matrix);

  // In fixed point, with `bits` binary places. The payoffs are not all equal.
  static Tableau rounded(const Matrix& matrix, std::size_t bits);

  bool is_exact() const { return bits_ == 0; }
  const Integer& one() const { return one_; }
  std::size_t rows() const { return basic_.size(); }
  std::size_t columns() const { return nonbasic_.size(); }
  const std::vector<std::size_t>& basic() const { return basic_; }
  const std::vector<std::size_t>& nonbasic() const { return nonbasic_; }

  // Column columns() is the right-hand side, row rows() the costs, and the row after it the relaxed costs.
  const Integer& operator()(std::size_t row, std::size_t column) const {
    return entries_[row * (columns() + 1) + column];
  }

  // 0 for what may be a rounding error.
  int sign(const Integer& entry) const { return 2 * bit_length(entry) <= bits_ ? 0 : entry.sign(); }

  // Sets the relaxed costs to the costs, the negative ones raised so that the basis is optimal for them.
  void relax_costs();

  void pivot(std::size_t row, std::size_t column, Monitor monitor);

 private:
  Tableau(const Matrix& matrix, std::size_t bits);

  Integer& at(std::size_t row, std::size_t column) { return entries_[row * (columns() + 1) + column]; }
  void pivot_exactly(std::size_t row, std::size_t column, Monitor monitor);
  void pivot_rounded(std::size_t row, std::size_t column, Monitor monitor);

  std::size_t bits_;
  Integer one_;  // the denominator of every entry, positive
  std::vector<std::size_t> basic_;
  std::vector<std::size_t> nonbasic_;
  std::vector<Integer> entries_;
};

}  // namespace oddsmith
