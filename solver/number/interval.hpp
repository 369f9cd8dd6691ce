// Floating-point intervals that are proofs.
//
// Nothing here changes the rounding mode, which an optimiser is free to ignore. Each operation is rounded to
// nearest, so the true result lies within one step of it, and is then moved outward by at least that step.
// This needs only that the compiler keeps to IEEE 754.
#pragma once

#include <algorithm>

#include "solver/number/floats.hpp"
#include "solver/number/weight.hpp"

namespace oddsmith {

// After an overflow the interval is no longer finite(), and proves nothing.
template <class Float>
struct Interval {
  Float lower = 0;
  Float upper = 0;

  bool operator==(const Interval&) const = default;
  bool is_point() const { return lower == upper; }
  bool finite() const {
    return magnitude(lower) <= FloatRange<Float>::max() && magnitude(upper) <= FloatRange<Float>::max();
  }

  Interval operator-() const { return {-upper, -lower}; }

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
};

// The two nearest floats around numerator / denominator, which need not be reduced. The denominator is
// positive. Below four times the least normal number, the bounds are 0 and that.
template <class Float>
Interval<Float> enclose(const Integer& numerator, const Integer& denominator);

// weight / total, within two epsilons relatively unless it underflows.
template <class Float>
Float quotient(const Weight& weight, const Weight& total) {
  if (weight.is_small() && total.is_small())
    return static_cast<Float>(weight.small()) / static_cast<Float>(total.small());
  return enclose<Float>(weight.integer(), total.integer()).lower;
}

}  // namespace oddsmith
