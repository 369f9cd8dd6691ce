#include "solver/lp/replies.hpp"

namespace oddsmith {

Replies::Replies(const Matrix& matrix, Side side, const std::vector<Rational>& strategy)
    : matrix_(matrix), side_(side), weights_(over_one_denominator(strategy)) {
  for (std::size_t option = 0; option < strategy.size(); ++option) {
    if (!strategy[option].is_zero()) support_.push_back(option);
  }
}

bool Replies::is_distribution() const {
  Integer total = 0;
  for (const std::size_t option : support_) {
    if (weights_.numerators[option].sign() < 0) return false;
    total += weights_.numerators[option];
  }
  return total == weights_.denominator;
}

Rational Replies::payoff(std::size_t reply) const {
  const Sum sum = weighted_sum(reply);
  return ratio(sum.top, sum.bottom * weights_.denominator);
}

int Replies::compare(std::size_t reply, const Rational& value) const {
  Sum sum = weighted_sum(reply);
  mpz_mul(raw(sum.top), raw(sum.top), mpq_denref(raw(value)));
  mpz_mul(raw(sum.bottom), raw(sum.bottom), mpq_numref(raw(value)));
  mpz_submul(raw(sum.top), raw(sum.bottom), raw(weights_.denominator));
  return sum.top.sign();
}

Replies::Sum Replies::weighted_sum(std::size_t reply) const {
  // Short denominators tend to share factors. For long ones the gcd costs more than it saves.
  constexpr std::size_t short_bits = 2048;
  Sum sum;
  Integer shared;
  Integer factor;
  for (const std::size_t option : support_) {
    const Rational& entry = side_ == Side::row ? matrix_(option, reply) : matrix_(reply, option);
    const mpz_srcptr top = mpq_numref(raw(entry));
    const mpz_srcptr bottom = mpq_denref(raw(entry));
    const mpz_srcptr weight = raw(weights_.numerators[option]);
    if (entry.is_zero()) continue;
    if (mpz_cmp(bottom, raw(sum.bottom)) == 0) {
      mpz_addmul(raw(sum.top), top, weight);
      continue;
    }
    shared = 1;
    if (denominator_bits(entry) <= short_bits) mpz_gcd(raw(shared), raw(sum.bottom), bottom);
    mpz_divexact(raw(sum.bottom), raw(sum.bottom), raw(shared));
    mpz_divexact(raw(factor), bottom, raw(shared));
    sum.top *= factor;
    mpz_mul(raw(factor), raw(sum.bottom), top);
    mpz_addmul(raw(sum.top), raw(factor), weight);
    mpz_mul(raw(sum.bottom), raw(sum.bottom), bottom);
  }
  return sum;
}

}  // namespace oddsmith
