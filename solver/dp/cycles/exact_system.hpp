// A cycle's linear system in exact numbers. While elimination stays sparse, it runs on fractions. Where it
// fills in, each of its many steps would cost a gcd, so it runs modulo a prime instead, and the solution is
// lifted from there digit by digit (Dixon, 1982).
#pragma once

#include <memory>
#include <optional>

#include "solver/dp/cycles/elimination.hpp"

namespace oddsmith {

// Its members do what Elimination's do.
class ExactSystem {
 public:
  ExactSystem(const Component& component, const Limits& limits, const Component::Restriction& taken = {});
  ~ExactSystem();

  void solve(std::vector<Rational>& b) const;
  void count_visits(std::vector<Rational>& entering) const;

 private:
  class Lifting;

  // One of the two is there.
  std::optional<Elimination<Fractions>> sparse_;
  std::unique_ptr<const Lifting> lifting_;
};

template <class Numbers>
using LinearSystem = std::conditional_t<std::same_as<Numbers, Fractions>, ExactSystem, Elimination<Numbers>>;

}  // namespace oddsmith
