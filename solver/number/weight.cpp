#include "solver/number/weight.hpp"

#include <numeric>

namespace oddsmith {

static_assert(sizeof(unsigned long) == sizeof(std::uint64_t), "small weights are passed to GMP as longs");

Weight::Weight(Integer count) {
  if (count < 0) throw std::invalid_argument("a weight cannot be negative");
  if (mpz_fits_ulong_p(raw(count)) != 0) {
    small_ = mpz_get_ui(raw(count));
  } else {
    big_ = std::make_shared<const Integer>(std::move(count));
  }
}

Weight Weight::long_sum(const Weight& a, const Weight& b) { return a.integer() + b.integer(); }
Weight Weight::long_product(const Weight& a, const Weight& b) { return a.integer() * b.integer(); }

Weight exact_quotient(const Weight& multiple, const Weight& divisor) {
  if (multiple == divisor) return 1;
  if (multiple.is_small()) return multiple.small() / divisor.small();
  Integer quotient;
  mpz_divexact(raw(quotient), raw(multiple.big()), raw(divisor.integer()));
  return quotient;
}

Weight least_common_multiple(const Weight& a, const Weight& b) {
  if (a == b) return a;
  if (a.is_small() && b.is_small()) return a * Weight(b.small() / std::gcd(a.small(), b.small()));
  return lcm(a.integer(), b.integer());
}

std::vector<Weight> weights_of(std::span<const Rational> proportions) {
  Integer common = 1;
  Integer divisor = 0;
  for (const Rational& x : proportions) {
    if (mpz_divisible_p(raw(common), mpq_denref(raw(x))) == 0) {
      mpz_lcm(raw(common), raw(common), mpq_denref(raw(x)));
    }
    if (divisor != 1) mpz_gcd(raw(divisor), raw(divisor), mpq_numref(raw(x)));
  }
  std::vector<Weight> weights;
  weights.reserve(proportions.size());
  Integer weight;
  for (const Rational& x : proportions) {
    mpz_divexact(raw(weight), raw(common), mpq_denref(raw(x)));
    mpz_mul(raw(weight), raw(weight), mpq_numref(raw(x)));
    if (divisor > 1) mpz_divexact(raw(weight), raw(weight), raw(divisor));
    weights.push_back(mpz_fits_ulong_p(raw(weight)) != 0 ? Weight(mpz_get_ui(raw(weight))) : Weight(weight));
  }
  return weights;
}

}  // namespace oddsmith
