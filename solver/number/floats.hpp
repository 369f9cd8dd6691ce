// The floating-point types that bounds are made of: double, long double and Quad.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || __FINITE_MATH_ONLY__
#error "Proven bounds need IEEE 754 arithmetic: build without -ffast-math."
#endif

namespace oddsmith {

// IEEE 754's binary128, worked out in software. Where the compiler has no such type, long double is it, or
// stands in for it. The standard library does not describe it, hence the few definitions below.
#ifdef __SIZEOF_FLOAT128__
__extension__ using Quad = __float128;
#else
using Quad = long double;
#endif

// Its exponents reach as far as those of a long double.
template <class Float>
using FloatRange = std::numeric_limits<std::conditional_t<std::is_same_v<Float, Quad>, long double, Float>>;

// The binary digits.
template <class Float>
inline constexpr int precision = std::numeric_limits<Float>::digits;
#ifdef __SIZEOF_FLOAT128__
template <>
inline constexpr int precision<Quad> = 113;
#endif

// The gap above 1. A rounding errs by at most half of it, relatively.
template <class Float>
inline constexpr Float epsilon = [] {
  Float gap = 1;
  for (int digit = 1; digit < precision<Float>; ++digit) gap /= 2;
  return gap;
}();

// More than an underflow can lose. That of the longer types is far above their least normal number, since
// arithmetic on smaller ones is hundreds of times as slow.
template <class Float>
inline constexpr Float negligible = FloatRange<Float>::min() * (sizeof(Float) > sizeof(double) ? 0x1p256 : 1);

template <class Float>
Float magnitude(Float x) {
  if constexpr (std::is_same_v<Float, double> || std::is_same_v<Float, long double>) {
    return std::abs(x);
  } else {
    return x < 0 ? -x : x;
  }
}

// At least the gap between x and either neighbour.
template <class Float>
Float step_at(Float x) {
  static_assert(FloatRange<Float>::is_iec559);
  return magnitude(x) * epsilon<Float> + negligible<Float>;
}

template <class Float>
Float below(Float x) {
  return x - step_at(x);
}

template <class Float>
Float above(Float x) {
  return x + step_at(x);
}

// At most x + y, where y is a whole number that may have been rounded.
template <class Float>
Float sum_from_below(Float x, Float y) {
  return y == 0 ? x : x + y - 2 * step_at(magnitude(x) + magnitude(y));
}

}  // namespace oddsmith
