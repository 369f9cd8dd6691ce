#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/number/rational.hpp"

namespace oddsmith::risk {

// A polynomial with long coefficients, none negative, that is multiplied by a short one again and again.
//
// It is stored digit by digit: the lowest digit of every coefficient, then the next. A product then treats
// neighbouring coefficients alike, so vector instructions do it several times as fast as GMP would.
class LongPolynomial {
 public:
  using Digit = std::uint32_t;

  // A factor has at most this degree, and the sum of its coefficients is a Digit too.
  static constexpr std::size_t max_degree = 3;

  // It starts with one coefficient, which is 0.
  std::size_t size() const { return end_ - begin_; }

  void multiply(std::span<const Digit> factor);
  void add_to_front(const Integer& x);

  // Removes the constant, or the highest coefficient.
  Integer pop_front() { return take(begin_++); }
  Integer pop_back() { return take(--end_); }

 private:
  Integer take(std::size_t at);

  static constexpr std::size_t margin = max_degree + 1;

  // Each row has the coefficients from begin_ to end_, with a margin of zeros on both sides.
  std::vector<std::vector<Digit>> rows_;
  std::size_t begin_ = margin;
  std::size_t end_ = begin_ + 1;
};

}  // namespace oddsmith::risk
