#pragma once

#include <cstddef>
#include <vector>

namespace oddsmith::matrix {

bool is_prime_power(std::size_t n);

// The field of p^k elements. The digits of an element's number, in base p, are the coefficients of a
// polynomial, and products are taken modulo the irreducible polynomial of degree k with the least number.
class FiniteField {
 public:
  explicit FiniteField(std::size_t prime_power);

  std::size_t difference(std::size_t x, std::size_t y) const;
  bool is_nonzero_square(std::size_t x) const { return squares_[x]; }

 private:
  std::size_t prime_;
  std::vector<bool> squares_;
};

}  // namespace oddsmith::matrix
