#pragma once

#include <cstdint>
#include <map>

#include "models/risk/throws.hpp"
#include "solver/number/value.hpp"

namespace oddsmith::risk {

// A number R such that each result of an exchange that costs n armies has a probability of so many ways in
// R^n.
class Radix {
 public:
  // Grows, as little as it can, to serve these odds too.
  void include(const Odds& odds);

  const Integer& value() const { return value_; }

  // The ways of each result, for odds that were included.
  std::vector<Integer> ways_of(const Odds& odds) const;

  // ways / R^losses, reduced without a gcd.
  Rational fraction(Integer ways, std::int64_t losses) const;

 private:
  std::map<unsigned long, unsigned long> exponents_;  // of its primes
  Integer value_ = 1;
};

}  // namespace oddsmith::risk
