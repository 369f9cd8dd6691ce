#include "solver/number/rational.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace oddsmith {

Rational ratio(const Integer& numerator, const Integer& denominator) {
  Rational result;
  mpq_set_num(raw(result), raw(numerator));
  mpq_set_den(raw(result), raw(denominator));
  mpq_canonicalize(raw(result));
  return result;
}

Integer power(const Integer& base, std::size_t exponent) {
  Integer result;
  mpz_pow_ui(raw(result), raw(base), exponent);
  return result;
}

double to_double(const Rational& x) {
  constexpr long digits = std::numeric_limits<double>::digits;
  constexpr long least_exponent = std::numeric_limits<double>::min_exponent - digits;
  const auto top_bits = static_cast<long>(mpz_sizeinbase(mpq_numref(raw(x)), 2));
  const auto bottom_bits = static_cast<long>(denominator_bits(x));
  if (top_bits <= digits && bottom_bits <= digits) {
    return mpz_get_d(mpq_numref(raw(x))) / mpz_get_d(mpq_denref(raw(x)));
  }

  // Cut |x| to an integer with two or three bits more than a double keeps, then round those away.
  const long exponent = std::max(top_bits - bottom_bits - digits, least_exponent) - 2;
  if (exponent > std::numeric_limits<double>::max_exponent) return x.sign() * HUGE_VAL;
  Integer top = abs(numerator(x));
  Integer bottom = denominator(x);
  (exponent < 0 ? top : bottom) <<= static_cast<unsigned long>(std::abs(exponent));
  Integer remainder;
  mpz_tdiv_qr(raw(top), raw(remainder), raw(top), raw(bottom));

  const auto cut = top.convert_to<unsigned long long>();
  const int spare = (cut >> (digits + 2)) != 0 ? 3 : 2;
  const unsigned long long half = 1ULL << (spare - 1);
  const unsigned long long dropped = cut & (2 * half - 1);
  unsigned long long kept = cut >> spare;
  if (dropped > half || (dropped == half && (remainder != 0 || kept % 2 == 1))) ++kept;
  return x.sign() * std::ldexp(static_cast<double>(kept), static_cast<int>(exponent) + spare);
}

Rational from_float(long double x) {
  constexpr int chunk_bits = 32;
  int exponent = 0;
  long double rest = std::frexp(x, &exponent);
  Integer mantissa;
  for (; rest != 0; exponent -= chunk_bits) {
    long double chunk = 0;
    rest = std::modf(std::ldexp(rest, chunk_bits), &chunk);
    mantissa = (mantissa << chunk_bits) + static_cast<long long>(chunk);
  }
  Rational result(mantissa);
  (exponent < 0 ? mpq_div_2exp : mpq_mul_2exp)(raw(result), raw(result), std::abs(exponent));
  return result;
}

}  // namespace oddsmith
