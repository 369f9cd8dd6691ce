#include "solver/lp/tableau.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "solver/lp/fractions.hpp"
#include "solver/lp/rounded.hpp"

namespace oddsmith {
namespace {

// x times 2^shift, rounded to an integer.
Integer fixed_point(const Rational& x, long shift) {
  Integer top = numerator(x);
  Integer bottom = denominator(x);
  (shift < 0 ? bottom : top) <<= static_cast<unsigned long>(std::abs(shift));
  return top / bottom;
}

std::pair<const Rational&, const Rational&> extreme_payoffs(const Matrix& matrix) {
  const RoundedPayoffs order(matrix);
  const auto [least, greatest] =
      std::ranges::minmax(matrix.cells, [&](std::uint32_t a, std::uint32_t b) { return order.less(a, b); });
  return {matrix.values[least], matrix.values[greatest]};
}

}  // namespace

Tableau::Tableau(const Matrix& matrix, std::size_t bits)
    : bits_(bits),
      one_(Integer(1) << bits),
      basic_(matrix.rows),
      nonbasic_(matrix.columns),
      entries_((matrix.rows + 2) * (matrix.columns + 1)) {
  std::iota(nonbasic_.begin(), nonbasic_.end(), 0);
  std::iota(basic_.begin(), basic_.end(), matrix.columns);
  for (std::size_t j = 0; j < columns(); ++j) at(rows(), j) = -one_;
}

Tableau Tableau::exact(const Matrix& matrix) {
  Tableau tableau(matrix, 0);
  const Integer shift = 2 - fixed_point(extreme_payoffs(matrix).first, 0);
  for (std::size_t i = 0; i < matrix.rows; ++i) {
    const Integer scale = row_denominator(matrix, i, tableau.nonbasic_);
    for (std::size_t j = 0; j < matrix.columns; ++j) {
      tableau.at(i, j) = scale_to_integer(matrix(i, j), scale) + shift * scale;
    }
    tableau.at(i, matrix.columns) = scale;
  }
  return tableau;
}

Tableau Tableau::rounded(const Matrix& matrix, std::size_t bits) {
  Tableau tableau(matrix, bits);
  const auto [least, greatest] = extreme_payoffs(matrix);
  // The power of two that brings the payoffs' range to about 1.
  const Integer range = numerator(greatest) * denominator(least) - numerator(least) * denominator(greatest);
  const long shift = static_cast<long>(bits + denominator_bits(least) + denominator_bits(greatest)) -
                     static_cast<long>(bit_length(range));
  const Integer origin = fixed_point(least, shift) - tableau.one_;
  std::vector<Integer> values;
  values.reserve(matrix.values.size());
  for (const Rational& value : matrix.values) values.push_back(fixed_point(value, shift) - origin);
  for (std::size_t i = 0; i < matrix.rows; ++i) {
    for (std::size_t j = 0; j < matrix.columns; ++j) {
      tableau.at(i, j) = values[matrix.cell(i, j)];
    }
    tableau.at(i, matrix.columns) = tableau.one_;
  }
  return tableau;
}

// Adding whole multiples of the denominator keeps the divisions of later pivots exact.
void Tableau::relax_costs() {
  for (std::size_t j = 0; j < columns(); ++j) {
    Integer& relaxed = at(rows() + 1, j) = at(rows(), j);
    if (sign(relaxed) < 0) mpz_fdiv_r(raw(relaxed), raw(relaxed), raw(one_));
  }
}

void Tableau::pivot(std::size_t row, std::size_t column, Monitor monitor) {
  is_exact() ? pivot_exactly(row, column, monitor) : pivot_rounded(row, column, monitor);
  std::swap(basic_[row], nonbasic_[column]);
}

void Tableau::pivot_exactly(std::size_t row, std::size_t column, Monitor monitor) {
  Integer product;
  for (std::size_t i = 0; i < rows() + 2; ++i) {
    if (i == row) continue;
    monitor.poll();
    for (std::size_t j = 0; j <= columns(); ++j) {
      if (j == column) continue;
      mpz_mul(raw(product), raw(at(i, j)), raw(at(row, column)));
      mpz_submul(raw(product), raw(at(i, column)), raw(at(row, j)));
      mpz_divexact(raw(at(i, j)), raw(product), raw(one_));
    }
    at(i, column).backend().negate();
  }
  one_.swap(at(row, column));
  if (one_.sign() > 0) return;
  one_.backend().negate();
  for (Integer& entry : entries_) entry.backend().negate();
}

void Tableau::pivot_rounded(std::size_t row, std::size_t column, Monitor monitor) {
  const Integer divisor = std::exchange(at(row, column), one_);
  for (std::size_t j = 0; j <= columns(); ++j) at(row, j) = (at(row, j) << bits_) / divisor;
  Integer factor;
  Integer product;
  for (std::size_t i = 0; i < rows() + 2; ++i) {
    if (i == row || at(i, column).is_zero()) continue;
    monitor.poll();
    factor = 0;
    factor.swap(at(i, column));
    for (std::size_t j = 0; j <= columns(); ++j) {
      mpz_mul(raw(product), raw(factor), raw(at(row, j)));
      mpz_tdiv_q_2exp(raw(product), raw(product), bits_);
      at(i, j) -= product;
    }
  }
}

}  // namespace oddsmith
