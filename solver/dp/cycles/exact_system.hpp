// The linear system x = b + Px of a cycle, in exact numbers.
#pragma once

#include "solver/dp/cycles/component.hpp"
#include "solver/linear/sparse_system.hpp"

namespace oddsmith {

class ExactSystem {
 public:
  ExactSystem(const Component& component, const Limits& limits, Monitor monitor,
              const Component::Restriction& taken = {});

  // Replaces b by x.
  void solve(std::vector<Rational>& b) const { system_.solve(b); }
  // Replaces the probability of entering at each place by the expected number of visits to it.
  void count_visits(std::vector<Rational>& entering) const { system_.solve_transposed(entering); }

 private:
  SparseSystem system_;
};

}  // namespace oddsmith
