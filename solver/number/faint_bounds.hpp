// Proven bounds on a probability that stay tight however small it is. Even a long double underflows after
// some ten thousand unlikely steps in a row, so a number here is a range times a power of 2^-4096.
//
// The ends of that range are 0 or at least 2^-8192. So no product underflows, and each rounding is relative.
#pragma once

#include <cstdint>

#include "solver/number/interval.hpp"

namespace oddsmith {

class FaintBounds {
 public:
  using Range = Interval<long double>;

  FaintBounds() = default;  // exactly 0
  static FaintBounds one() { return {{1, 1}, 0}; }

  // Adds share * x, for a share from 2^-1000 to 1.
  void add(const Range& share, const FaintBounds& x) {
    if (x.range_.upper == 0) return;
    constexpr long double slack = 2 * std::numeric_limits<long double>::epsilon();  // for three roundings
    const Range sum = beside(x);
    const Range term = x.beside(*this);
    *this = {{(sum.lower + share.lower * term.lower) * (1 - slack),
              (sum.upper + share.upper * term.upper) * (1 + slack)},
             std::min(power_, x.power_)};
  }

  // These hold only where the bounds prove them.
  bool is_below(const FaintBounds& other) const { return beside(other).upper < other.beside(*this).lower; }
  bool is_at_most(const FaintBounds& other) const { return beside(other).upper <= other.beside(*this).lower; }

  friend FaintBounds lesser_of(const FaintBounds& a, const FaintBounds& b) {
    if (a.is_at_most(b)) return a;
    if (b.is_at_most(a)) return b;
    const Range x = a.beside(b);
    const Range y = b.beside(a);
    return {{std::min(x.lower, y.lower), std::min(x.upper, y.upper)}, std::min(a.power_, b.power_)};
  }

  friend FaintBounds greater_of(const FaintBounds& a, const FaintBounds& b) {
    const Range x = a.beside(b);
    const Range y = b.beside(a);
    return {{std::max(x.lower, y.lower), std::max(x.upper, y.upper)}, std::min(a.power_, b.power_)};
  }

 private:
  static constexpr long double unit = 0x1p-4096L;

  FaintBounds(Range range, std::int64_t power) : range_(range), power_(power) {
    for (; range_.upper < unit && range_.upper > 0; ++power_)
      range_ = {range_.lower / unit, range_.upper / unit};
    if (range_.lower < unit * unit) range_.lower = 0;
  }

  // Its range under the lower of the two powers.
  Range beside(const FaintBounds& other) const {
    if (power_ <= other.power_) return range_;
    if (power_ - other.power_ == 1) return {range_.lower * unit, range_.upper * unit};
    return {0, range_.upper * unit * unit};
  }

  Range range_;
  std::int64_t power_ = INT64_MAX;  // so that 0 takes on that of any other number
};

}  // namespace oddsmith
