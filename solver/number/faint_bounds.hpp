// Proven bounds on a probability that stay tight however small it is. Even a long double underflows after
// some ten thousand unlikely steps in a row, so the exponent is kept apart.
#pragma once

#include <cstdint>

#include "solver/number/interval.hpp"

namespace oddsmith {

class FaintBounds {
 public:
  using Range = Interval<long double>;

  FaintBounds() = default;  // exactly 0
  static FaintBounds one() { return {{1, 1}, 0}; }

  // Adds share * x, for a positive share.
  void add(const Range& share, const FaintBounds& x) {
    if (x.shift_ < shift_) *this = {at(x.shift_), x.shift_};
    range_ = range_ + share * x.at(shift_);
    if (range_.upper > 0 && range_.upper < 0x1p-4096L)
      *this = {{range_.lower * 0x1p4096L, range_.upper * 0x1p4096L}, shift_ + 4096};
  }

  // These hold only where the bounds prove them.
  bool is_below(const FaintBounds& other) const { return beside(other).upper < other.beside(*this).lower; }
  bool is_at_most(const FaintBounds& other) const { return beside(other).upper <= other.beside(*this).lower; }

  friend FaintBounds lesser_of(const FaintBounds& a, const FaintBounds& b) {
    if (a.is_at_most(b)) return a;
    if (b.is_at_most(a)) return b;
    const Range x = a.beside(b);
    const Range y = b.beside(a);
    return {{std::min(x.lower, y.lower), std::min(x.upper, y.upper)}, std::min(a.shift_, b.shift_)};
  }

  friend FaintBounds greater_of(const FaintBounds& a, const FaintBounds& b) {
    const Range x = a.beside(b);
    const Range y = b.beside(a);
    return {{std::max(x.lower, y.lower), std::max(x.upper, y.upper)}, std::min(a.shift_, b.shift_)};
  }

 private:
  FaintBounds(Range range, std::int64_t shift) : range_(range), shift_(shift) {}

  // The range under a shift that is no greater than its own.
  Range at(std::int64_t shift) const {
    if (shift == shift_ || range_ == Range{}) return range_;
    const long double factor = std::scalbln(1.0L, shift - shift_);
    return range_ * Range{std::max(0.0L, below(factor)), above(factor)};
  }
  Range beside(const FaintBounds& other) const { return at(std::min(shift_, other.shift_)); }

  Range range_;                     // times 2 to the power of the shift
  std::int64_t shift_ = INT64_MAX;  // so that 0 takes on that of any other number
};

}  // namespace oddsmith
