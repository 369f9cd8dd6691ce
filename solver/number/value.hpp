#pragma once

#include <cmath>
#include <optional>
#include <ostream>

#include "solver/number/rational.hpp"

namespace oddsmith {

// A number in an answer: an exact fraction, or two proven bounds.
class Value {
 public:
  Value() = default;
  Value(Rational exact) : lower_(std::move(exact)) {}
  Value(Rational lower, Rational upper) : lower_(std::move(lower)), upper_(std::move(upper)) {}

  bool is_exact() const { return !upper_; }
  const Rational& exact() const;  // throws std::logic_error for bounds
  const Rational& lower() const { return lower_; }
  const Rational& upper() const { return upper_ ? *upper_ : lower_; }
  Rational middle() const { return upper_ ? (lower_ + *upper_) / 2 : lower_; }
  double approx() const { return to_double(middle()); }
  bool is_narrow() const;  // enough to be an answer
  bool contains(const Rational& x) const { return lower() <= x && x <= upper(); }

  // The same number as bounds of modest length.
  Value as_bounds() const;

  bool operator==(const Value&) const = default;

 private:
  Rational lower_;
  std::optional<Rational> upper_;
};

Value operator+(const Value& a, const Value& b);
Value operator*(const Value& a, const Rational& factor);

// Throws std::logic_error unless the divisor is proven positive.
Value operator/(const Value& a, const Value& b);

// What a state or a move is worth: a number, or an infinite gain or cost.
struct Worth {
  Value value;       // where it is finite
  int infinite = 0;  // or else 1 or -1

  bool operator==(const Worth&) const = default;
  double approx() const { return infinite != 0 ? infinite * HUGE_VAL : value.approx(); }
};

// Bounds on numerator / denominator, without the cost of reducing it. The denominator is positive.
Value bounds_on(const Integer& numerator, const Integer& denominator);

// "8/15", or "[lower, upper]".
std::ostream& operator<<(std::ostream& out, const Value& value);

// Bounds are written with this many decimals, rounded outward.
inline constexpr int bound_digits = 13;

// The most by which bounds may differ so that, as written, they are at most 1e-9 apart.
inline constexpr double max_bound_width = 9.9e-10;

}  // namespace oddsmith
