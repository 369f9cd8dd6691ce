#pragma once

#include <cstddef>
#include <vector>

namespace oddsmith::matrix {

bool is_prime_power(std::size_t n);

// The field of p^k elements. The digits of an element's number, in base p, are the coefficients of a
// polynomial, and products are taken modulo the irreducible polynomial of degree k with the least number.
class FiniteField {
 public:
  explicit FiniteField(std::size_t odd_prime_power);

  std::size_t difference(std::size_t x, std::size_t y) const { return plus_multiple(x, prime_ - 1, y); }
  bool is_nonzero_square(std::size_t x) const { return squares_[x]; }

 private:
  std::size_t plus_multiple(std::size_t x, std::size_t factor, std::size_t y) const;
  std::size_t product(std::size_t x, std::size_t y) const;

  std::size_t prime_;
  std::size_t lower_terms_ = 0;  // of that polynomial
  std::vector<bool> squares_;
};

}  // namespace oddsmith::matrix
