#include "solver/lp/fractions.hpp"

#include <string>

#include "solver/error.hpp"

namespace oddsmith {
namespace {

void include_denominator(Integer& common, const Rational& x) {
  const mpz_srcptr bottom = mpq_denref(raw(x));
  if (mpz_cmp_ui(bottom, 1) != 0 && mpz_divisible_p(raw(common), bottom) == 0) {
    mpz_lcm(raw(common), raw(common), bottom);
  }
}

}  // namespace

LikeFractions over_one_denominator(const std::vector<Rational>& numbers) {
  LikeFractions result;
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

void require_room(std::size_t integers, std::size_t bits) {
  if (bits / 8 <= max_lp_bytes / integers) return;
  throw LimitError("an exact solution of this matrix game needs more than the limit of " +
                   std::to_string(max_lp_bytes >> 30) + " GiB; round its payoffs to fewer digits");
}

Integer scale_to_integer(const Rational& x, const Integer& scale) {
  Integer result;
  if (x.is_zero()) return result;
  mpz_divexact(raw(result), raw(scale), mpq_denref(raw(x)));
  mpz_mul(raw(result), raw(result), mpq_numref(raw(x)));
  return result;
}

}  // namespace oddsmith
