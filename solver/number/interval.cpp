#include "solver/number/interval.hpp"

namespace oddsmith {

template <class Float>
Interval<Float> enclose(const Integer& numerator, const Integer& denominator) {
  using Range = FloatRange<Float>;
  if (numerator == 0) return {};
  const auto signed_like_it = [&](Float least, Float most) {
    return numerator > 0 ? Interval<Float>{least, most} : Interval<Float>{-most, -least};
  };
  // The quotient is within a factor of 2 of 2^size.
  long size = static_cast<long>(bit_length(numerator)) - static_cast<long>(bit_length(denominator));
  if (size <= Range::min_exponent) return signed_like_it(0, 4 * Range::min());
  if (size >= Range::max_exponent - 1) return {-Range::infinity(), Range::infinity()};

  // Scale it so that its whole part has just the digits of a Float.
  Integer top = abs(numerator);
  Integer bottom = denominator;
  (size < precision<Float> ? top : bottom) <<= static_cast<unsigned long>(std::abs(size - precision<Float>));
  if (top >= bottom << precision<Float>) {
    bottom <<= 1;
    ++size;
  }
  Integer remainder;
  mpz_tdiv_qr(raw(top), raw(remainder), raw(top), raw(bottom));
  Float whole = 0;
  for (auto limb = static_cast<mp_size_t>(mpz_size(raw(top))); limb-- > 0;)
    whole = whole * (static_cast<Float>(GMP_NUMB_MAX) + 1) + static_cast<Float>(mpz_getlimbn(raw(top), limb));

  const auto unit = static_cast<Float>(std::ldexp(1.0L, static_cast<int>(size - 1)));
  return signed_like_it(whole * epsilon<Float> * unit,
                        (remainder == 0 ? whole : whole + 1) * epsilon<Float> * unit);
}

template Interval<double> enclose(const Integer&, const Integer&);
template Interval<long double> enclose(const Integer&, const Integer&);
#ifdef __SIZEOF_FLOAT128__
template Interval<Quad> enclose(const Integer&, const Integer&);
#endif

}  // namespace oddsmith
