#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "solver/number/rational.hpp"

namespace oddsmith::risk {

// A few neighbouring coefficients of q(x)^n, as n rises from 0, each at the cost of a few small products.
//
// With C = q^n, q C' = n q' C. Comparing coefficients gives, for every j (J. C. P. Miller's recurrence),
//
//     sum over i of (n i - j + i) q[i] c[j - i] = 0,
//
// so `degree` neighbouring coefficients yield the next one down by an exact division.
class PowerWindow {
 public:
  // The coefficients, from the constant up, are positive. There are at least two.
  explicit PowerWindow(std::vector<Integer> q) : q_(std::move(q)) {}

  // The index is from 0 to the window's top.
  const Integer& at(std::int64_t index);

  // Moves to the next power. Nothing above `top` is asked for from then on, so `top` must not
  // rise from one call to the next.
  void raise(std::int64_t top);

  // Frees what lies above this index, as far as those below it do not need it.
  void forget_above(std::int64_t index);

 private:
  std::int64_t degree() const { return std::ssize(q_) - 1; }
  void extend_down();

  std::vector<Integer> q_;
  std::int64_t n_ = 0;
  std::int64_t top_ = 0;
  // From the top down. Those past `known_` only keep their memory for the next use.
  std::deque<Integer> window_{1};
  std::int64_t known_ = 1;
  std::deque<Integer> next_;
  Integer factor_;
};

}  // namespace oddsmith::risk
