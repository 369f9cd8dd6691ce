#include "models/matrix/finite_field.hpp"

#include <algorithm>

namespace oddsmith::matrix {
namespace {

std::size_t least_factor(std::size_t n) {
  for (std::size_t factor = 2; factor <= n / factor; ++factor) {
    if (n % factor == 0) return factor;
  }
  return n;
}

}  // namespace

bool is_prime_power(std::size_t n) {
  if (n < 2) return false;
  const std::size_t prime = least_factor(n);
  while (n % prime == 0) n /= prime;
  return n == 1;
}

// Modulo a polynomial that has factors, some square has more than two roots, and so there are fewer squares.
FiniteField::FiniteField(std::size_t odd_prime_power) : prime_(least_factor(odd_prime_power)) {
  for (;; ++lower_terms_) {
    squares_.assign(odd_prime_power, false);
    for (std::size_t x = 1; x < odd_prime_power; ++x) squares_[product(x, x)] = true;
    if (2 * std::count(squares_.begin() + 1, squares_.end(), true) + 1 == std::ssize(squares_)) return;
  }
}

std::size_t FiniteField::plus_multiple(std::size_t x, std::size_t factor, std::size_t y) const {
  std::size_t result = 0;
  for (std::size_t place = 1; place < squares_.size(); place *= prime_, x /= prime_, y /= prime_)
    result += (x + factor * y) % prime_ * place;
  return result;
}

std::size_t FiniteField::product(std::size_t x, std::size_t y) const {
  std::size_t result = 0;
  for (; x > 0; x /= prime_) {
    result = plus_multiple(result, x % prime_, y);
    y *= prime_;
    y = plus_multiple(y, prime_ - y / squares_.size(), lower_terms_);
  }
  return result;
}

}  // namespace oddsmith::matrix
