#include "models/risk/power_window.hpp"

#include <algorithm>

namespace oddsmith::risk {

const Integer& PowerWindow::at(std::int64_t index) {
  while (top_ - index >= known_) extend_down();
  return window_[top_ - index];
}

void PowerWindow::extend_down() {
  if (known_ == std::ssize(window_)) window_.emplace_back();
  const std::int64_t j = top_ - known_ + degree();
  Integer& sum = window_[known_++];
  sum = 0;
  for (std::int64_t i = std::max<std::int64_t>(0, j - top_); i < degree(); ++i) {
    mpz_mul_si(raw(factor_), raw(q_[i]), j - i - n_ * i);
    mpz_addmul(raw(sum), raw(window_[top_ - (j - i)]), raw(factor_));
  }
  mpz_mul_si(raw(factor_), raw(q_.back()), n_ * degree() - j + degree());
  mpz_divexact(raw(sum), raw(sum), raw(factor_));
}

void PowerWindow::raise(std::int64_t top) {
  top = std::min(top, (n_ + 1) * degree());
  const std::int64_t count = std::min(degree(), top + 1);
  if (std::ssize(next_) < count) next_.resize(count);
  for (std::int64_t index = top; index > top - count; --index) {
    Integer& sum = next_[top - index];
    sum = 0;
    for (std::int64_t i = std::max<std::int64_t>(0, index - top_); i <= std::min(degree(), index); ++i)
      mpz_addmul(raw(sum), raw(at(index - i)), raw(q_[i]));
  }
  window_.swap(next_);
  known_ = count;
  top_ = top;
  ++n_;
}

void PowerWindow::forget_above(std::int64_t index) {
  for (; top_ > index && known_ > degree(); --top_, --known_) window_.pop_front();
}

}  // namespace oddsmith::risk
