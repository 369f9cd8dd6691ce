// Floating-point intervals that are proofs.
//
// Nothing here changes the rounding mode, which an optimiser is free to ignore. Each operation is rounded to
// nearest, so the true result lies within one step of it, and is then moved outward by at least that step.
// This needs only that the compiler keeps to IEEE 754.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>

#include "solver/number/rational.hpp"

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || __FINITE_MATH_ONLY__
#error "Proven bounds need IEEE 754 arithmetic: build without -ffast-math."
#endif

namespace oddsmith {

// More than an underflow can lose. That of a long double is far above its least normal number, since
// arithmetic on smaller ones is hundreds of times as slow.
template <std::floating_point Float>
inline constexpr Float negligible = std::numeric_limits<Float>::min() *
                                    (sizeof(Float) > sizeof(double) ? 0x1p256 : 1);

// At least the gap between x and either neighbour.
template <std::floating_point Float>
Float step_at(Float x) {
  static_assert(std::numeric_limits<Float>::is_iec559);
  return std::abs(x) * std::numeric_limits<Float>::epsilon() + negligible<Float>;
}

template <std::floating_point Float>
Float below(Float x) {
  return x - step_at(x);
}

template <std::floating_point Float>
Float above(Float x) {
  return x + step_at(x);
}

// After an overflow the interval is no longer finite(), and proves nothing.
template <std::floating_point Float>
struct Interval {
  Float lower = 0;
  Float upper = 0;

  bool operator==(const Interval&) const = default;
  bool is_point() const { return lower == upper; }
  bool finite() const { return std::isfinite(lower) && std::isfinite(upper); }

  friend Interval operator+(const Interval& a, const Interval& b) {
    if (a == Interval{}) return b;
    if (b == Interval{}) return a;
    return {below(a.lower + b.lower), above(a.upper + b.upper)};
  }

  friend Interval operator*(const Interval& a, const Interval& b) {
    if (a == Interval{} || b == Interval{1, 1}) return a;
    if (b == Interval{} || a == Interval{1, 1}) return b;
    if (a.lower >= 0 && b.lower >= 0) return {below(a.lower * b.lower), above(a.upper * b.upper)};
    if (!a.finite()) return a;
    if (!b.finite()) return b;
    const auto [least, most] =
        std::minmax({a.lower * b.lower, a.lower * b.upper, a.upper * b.lower, a.upper * b.upper});
    return {below(least), above(most)};
  }

  // For a divisor known to be positive.
  friend Interval operator/(const Interval& a, const Interval& b) {
    const Float most = b.lower > 0 ? above(1 / b.lower) : std::numeric_limits<Float>::infinity();
    return a * Interval{below(1 / b.upper), most};
  }
};

// A narrow interval around numerator / denominator, which need not be reduced. The denominator is positive.
Interval<long double> enclose(const Integer& numerator, const Integer& denominator);

template <std::floating_point Float>
Interval<Float> narrowed_to(const Interval<long double>& x) {
  const auto lower = static_cast<Float>(x.lower);
  const auto upper = static_cast<Float>(x.upper);
  return {lower <= x.lower ? lower : below(lower), upper >= x.upper ? upper : above(upper)};
}

}  // namespace oddsmith
