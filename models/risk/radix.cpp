#include "models/risk/radix.hpp"

#include <algorithm>

namespace oddsmith::risk {
namespace {

std::uint64_t total_of(const Odds& odds) {
  std::uint64_t total = 0;
  for (const Way& way : odds) total += way.count;
  return total;
}

}  // namespace

// The total divides a product of the dice's sides, so trial division soon ends.
void Radix::include(const Odds& odds) {
  const auto pairs = static_cast<unsigned long>(pairs_of(odds));
  for (std::uint64_t rest = total_of(odds), prime = 2; rest > 1; ++prime) {
    unsigned long times = 0;
    for (; rest % prime == 0; rest /= prime) ++times;
    if (times == 0) continue;
    for (unsigned long& exponent = exponents_[prime]; exponent * pairs < times; ++exponent) value_ *= prime;
  }
}

std::vector<Integer> Radix::ways_of(const Odds& odds) const {
  const Integer unit = power(value_, pairs_of(odds)) / total_of(odds);
  std::vector<Integer> ways;
  for (const Way& way : odds) ways.push_back(unit * way.count);
  return ways;
}

Rational Radix::fraction(Integer ways, std::int64_t losses) const {
  if (ways.is_zero()) return 0;
  Integer all = 1;
  for (const auto& [prime, exponent] : exponents_) {
    const unsigned long above = mpz_remove(raw(ways), raw(ways), raw(Integer(prime)));
    const unsigned long below = exponent * static_cast<unsigned long>(losses);
    (above > below ? ways : all) *= power(prime, std::max(above, below) - std::min(above, below));
  }
  Rational reduced;
  mpz_swap(mpq_numref(raw(reduced)), raw(ways));
  mpz_swap(mpq_denref(raw(reduced)), raw(all));
  return reduced;
}

}  // namespace oddsmith::risk
