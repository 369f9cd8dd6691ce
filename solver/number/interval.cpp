#include "solver/number/interval.hpp"

namespace oddsmith {

Interval<long double> enclose(const Integer& numerator, const Integer& denominator) {
  using Float = std::numeric_limits<long double>;
  if (numerator == 0) return {};

  // The quotient, scaled to an integer that a long double holds exactly even after adding 1.
  const long digits = std::min(Float::digits, 64) - 2;
  const long exponent =
      static_cast<long>(bit_length(numerator)) - static_cast<long>(bit_length(denominator)) - digits;
  if (exponent < Float::min_exponent) {
    const long double tiny = std::ldexp(Float::min(), Float::digits + 1);
    return numerator > 0 ? Interval<long double>{0, tiny} : Interval<long double>{-tiny, 0};
  }
  if (exponent > Float::max_exponent) return {-Float::infinity(), Float::infinity()};

  Integer top = abs(numerator);
  Integer bottom = denominator;
  (exponent < 0 ? top : bottom) <<= static_cast<unsigned long>(std::abs(exponent));
  Integer remainder;
  mpz_tdiv_qr(raw(top), raw(remainder), raw(top), raw(bottom));
  const auto cut = static_cast<long double>(mpz_get_ui(raw(top)));
  const long double least = std::ldexp(cut, static_cast<int>(exponent));
  const long double most = std::ldexp(remainder == 0 ? cut : cut + 1, static_cast<int>(exponent));
  return numerator > 0 ? Interval<long double>{least, most} : Interval<long double>{-most, -least};
}

}  // namespace oddsmith
