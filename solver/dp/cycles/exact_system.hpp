// The linear system x = b + Px of a cycle, in exact numbers.
#pragma once

#include "solver/dp/cycles/elimination.hpp"
#include "solver/linear/sparse_system.hpp"

namespace oddsmith {

// Its members do what Elimination's do.
class ExactSystem {
 public:
  ExactSystem(const Component& component, const Limits& limits, Monitor monitor,
              const Component::Restriction& taken = {});

  void solve(std::vector<Rational>& b) const { system_.solve(b); }
  void count_visits(std::vector<Rational>& entering) const { system_.solve_transposed(entering); }

 private:
  SparseSystem system_;
};

template <class Numbers>
using LinearSystem = std::conditional_t<is_exact_system<Numbers>, ExactSystem, Elimination<Numbers>>;

}  // namespace oddsmith
