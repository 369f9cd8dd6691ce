// Keeps fractions from taking too long. The work is counted and never timed, so that a question has the same
// answer on every machine. Its unit is a multiplication of two machine words, or a little over a nanosecond.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace oddsmith {

class Allowance {
 public:
  static constexpr double about_a_minute = 4.5e10;

  explicit Allowance(double most = about_a_minute) : most_(most) {}

  // Each of these throws LongFractionsError if the work does not fit.
  void spend(double work) { foresee(0, spent_ += work); }
  void foresee(double work) const { foresee(work, spent_); }
  // A forecast that may be far too high is heeded only if it would take more than a little to know better.
  void guess(double work, double to_learn_more) const {
    if (spent_ + to_learn_more > most_ / 30) foresee(work);
  }

  double spent() const { return spent_; }
  void renew() { spent_ = 0; }

 private:
  void foresee(double work, double spent) const {
    if (spent + work > most_) refuse();
  }
  [[noreturn]] static void refuse();

  double most_;
  double spent_ = 0;
};

// The work of GMP on two numbers, by their lengths in words.
inline double product_work(std::size_t a, std::size_t b) {
  constexpr double call = 15;
  const auto shorter = static_cast<double>(std::min(a, b));
  const double each = shorter < 36 ? shorter : std::min(6 * std::sqrt(shorter), 400.0);
  return call + static_cast<double>(std::max(a, b)) * each;
}

// Euclid's algorithm is done once the numbers are as short as their `common` divisor.
inline double gcd_work(std::size_t a, std::size_t b, std::size_t common = 1) {
  const std::size_t shorter = std::min(a, b);
  const std::size_t removed = shorter - std::min(shorter, common);
  return 2 * product_work(a, b) +
         (removed == 0 ? 30 : 10 * product_work(shorter, removed) + 250 * static_cast<double>(removed));
}

}  // namespace oddsmith
