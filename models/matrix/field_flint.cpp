#include "models/matrix/field_flint.hpp"

#include <gmp.h>

// FLINT needs gmp.h first.
#include <flint/nmod_poly.h>
#include <flint/nmod_poly_factor.h>
#include <flint/ulong_extras.h>

namespace oddsmith::matrix {
namespace {

n_factor_t factorise(std::size_t n) {
  n_factor_t factors;
  n_factor_init(&factors);
  n_factor(&factors, n, 1);
  return factors;
}

class Polynomial {
 public:
  Polynomial(std::size_t number, std::size_t prime) {
    nmod_poly_init(polynomial_, prime);
    for (slong i = 0; number > 0; ++i, number /= prime)
      nmod_poly_set_coeff_ui(polynomial_, i, number % prime);
  }
  Polynomial(const Polynomial&) = delete;
  Polynomial& operator=(const Polynomial&) = delete;
  ~Polynomial() { nmod_poly_clear(polynomial_); }

  bool is_irreducible() const { return nmod_poly_is_irreducible(polynomial_) != 0; }

  void square_modulo(const Polynomial& modulus) {
    nmod_poly_mulmod(polynomial_, polynomial_, polynomial_, modulus.polynomial_);
  }

  std::size_t number() const {
    std::size_t sum = 0;
    for (slong i = nmod_poly_degree(polynomial_); i >= 0; --i) {
      sum = sum * nmod_poly_modulus(polynomial_) + nmod_poly_get_coeff_ui(polynomial_, i);
    }
    return sum;
  }

 private:
  nmod_poly_t polynomial_;
};

}  // namespace

bool is_prime_power(std::size_t n) { return n > 1 && factorise(n).num == 1; }

FiniteField::FiniteField(std::size_t prime_power)
    : prime_(factorise(prime_power).p[0]), squares_(prime_power) {
  std::size_t irreducible = prime_power;
  while (!Polynomial(irreducible, prime_).is_irreducible()) ++irreducible;
  const Polynomial modulus(irreducible, prime_);
  for (std::size_t x = 1; x < prime_power; ++x) {
    Polynomial element(x, prime_);
    element.square_modulo(modulus);
    squares_[element.number()] = true;
  }
}

std::size_t FiniteField::difference(std::size_t x, std::size_t y) const {
  std::size_t result = 0;
  for (std::size_t place = 1; place < squares_.size(); place *= prime_, x /= prime_, y /= prime_) {
    result += (x + prime_ - y % prime_) % prime_ * place;
  }
  return result;
}

}  // namespace oddsmith::matrix
