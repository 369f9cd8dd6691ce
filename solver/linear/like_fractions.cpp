#include "solver/linear/like_fractions.hpp"

namespace oddsmith {

LikeFractions over_one_denominator(const std::vector<Rational>& numbers) {
  LikeFractions result;
  for (const Rational& x : numbers) include_denominator(result.denominator, x);
  result.numerators.reserve(numbers.size());
  for (const Rational& x : numbers) result.numerators.push_back(scale_to_integer(x, result.denominator));
  return result;
}

void include_denominator(Integer& common, const Rational& x) {
  const mpz_srcptr bottom = mpq_denref(raw(x));
  if (mpz_cmp_ui(bottom, 1) != 0 && mpz_divisible_p(raw(common), bottom) == 0) {
    mpz_lcm(raw(common), raw(common), bottom);
  }
}

Integer scale_to_integer(const Rational& x, const Integer& scale) {
  Integer result;
  if (x.is_zero()) return result;
  mpz_divexact(raw(result), raw(scale), mpq_denref(raw(x)));
  mpz_mul(raw(result), raw(result), mpq_numref(raw(x)));
  return result;
}

}  // namespace oddsmith
