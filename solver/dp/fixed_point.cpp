#include "solver/dp/fixed_point.hpp"

namespace oddsmith {
namespace {

void assign(Integer& x, const Weight& weight) {
  weight.is_small() ? mpz_set_ui(raw(x), weight.small()) : mpz_set(raw(x), raw(weight.big()));
}

}  // namespace

FixedPoint::Number FixedPoint::constant(const Rational& x) {
  const Integer scaled = numerator(x) << bits;
  Number number;
  mpz_fdiv_q(raw(number.lower), raw(scaled), mpq_denref(raw(x)));
  mpz_cdiv_q(raw(number.upper), raw(scaled), mpq_denref(raw(x)));
  return number;
}

void FixedPoint::add(Number& sum, const Share& share, const Number& x, std::int64_t times) {
  assign(factor_, share.weight);
  assign(total_, share.total);
  if (times != 1) factor_ *= times;
  mpz_mul(raw(term_), raw(times < 0 ? x.upper : x.lower), raw(factor_));
  mpz_fdiv_q(raw(term_), raw(term_), raw(total_));
  sum.lower += term_;
  mpz_mul(raw(term_), raw(times < 0 ? x.lower : x.upper), raw(factor_));
  mpz_cdiv_q(raw(term_), raw(term_), raw(total_));
  sum.upper += term_;
}

void FixedPoint::clear(Number& x) {
  x.lower = 0;
  x.upper = 0;
}

Value FixedPoint::value(const Number& x) {
  const Integer unit = Integer(1) << bits;
  Value bounds(bounds_on(x.lower, unit).lower(), bounds_on(x.upper, unit).upper());
  if (!bounds.is_narrow()) throw Outgrown();
  return bounds;
}

}  // namespace oddsmith
