#include "solver/lp/fractions.hpp"

namespace oddsmith {
namespace {

void include_denominator(Integer& common, const Rational& x) {
  const mpz_srcptr bottom = mpq_denref(raw(x));
  if (mpz_cmp_ui(bottom, 1) != 0 && mpz_cmp(bottom, raw(common)) != 0) {
    mpz_lcm(raw(common), raw(common), bottom);
  }
}

}  // namespace

Fractions over_one_denominator(const std::vector<Rational>& numbers) {
  Fractions result;
  for (const Rational& x : numbers) include_denominator(result.denominator, x);
  result.numerators.reserve(numbers.size());
  for (const Rational& x : numbers) result.numerators.push_back(scale_to_integer(x, result.denominator));
  return result;
}

Integer row_denominator(const Matrix& matrix, std::size_t row, std::span<const std::size_t> columns) {
  Integer common = 1;
  for (const std::size_t column : columns) include_denominator(common, matrix(row, column));
  return common;
}

Integer scale_to_integer(const Rational& x, const Integer& scale) {
  Integer result;
  if (x.is_zero()) return result;
  mpz_divexact(raw(result), raw(scale), mpq_denref(raw(x)));
  mpz_mul(raw(result), raw(result), mpq_numref(raw(x)));
  return result;
}

}  // namespace oddsmith
