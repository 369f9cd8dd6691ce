#include "models/risk/power_window.hpp"

#include <algorithm>

namespace oddsmith::risk {

const Integer& PowerWindow::at(std::int64_t index) {
  while (top_ - index >= std::ssize(window_)) extend_down();
  return window_[top_ - index];
}

void PowerWindow::extend_down() {
  const std::int64_t j = top_ - std::ssize(window_) + degree();
  Integer sum;
  for (std::int64_t i = std::max<std::int64_t>(0, j - top_); i < degree(); ++i) {
    mpz_submul(raw(sum), raw(window_[top_ - (j - i)]), raw((n_ * i - j + i) * q_[i]));
  }
  mpz_divexact(raw(sum), raw(sum), raw((n_ * degree() - j + degree()) * q_.back()));
  window_.push_back(std::move(sum));
}

void PowerWindow::raise(std::int64_t top, const Integer& scale) {
  top = std::min(top, (n_ + 1) * degree());
  std::deque<Integer> next;
  for (std::int64_t index = top; index > top - degree() && index >= 0; --index) {
    Integer& sum = next.emplace_back();
    for (std::int64_t i = std::max<std::int64_t>(0, index - top_); i <= std::min(degree(), index); ++i) {
      mpz_addmul(raw(sum), raw(at(index - i)), raw(q_[i] * scale));
    }
  }
  window_ = std::move(next);
  top_ = top;
  ++n_;
}

void PowerWindow::forget_above(std::int64_t index) {
  for (; top_ > index && std::ssize(window_) > degree(); --top_) window_.pop_front();
}

}  // namespace oddsmith::risk
