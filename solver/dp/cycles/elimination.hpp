// The linear system x = b + Px of a cycle, where P holds the probabilities of steps inside it.
//
// States are removed one at a time, those that add the fewest edges first, and each way through a removed
// state becomes a direct edge. That is sparse Gaussian elimination, arranged so that nothing is ever
// subtracted (Grassmann, Taksar and Heyman, 1985), which keeps intervals narrow.
#pragma once

#include <utility>
#include <vector>

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/cycles/component.hpp"

namespace oddsmith {

// Defined for Bounds<long double>. Exact numbers may be subtracted, and go to ExactSystem.
template <class Numbers>
class Elimination {
 public:
  using Number = typename Numbers::Number;

  // For a cycle of chance states that play can leave.
  Elimination(const Component& component, const Limits& limits, Monitor monitor);

  // Replaces b by x.
  void solve(std::vector<Number>& b) const;

  // Replaces the probability of entering at each place by the expected number of visits to it.
  void count_visits(std::vector<Number>& entering) const;

 private:
  using Links = std::vector<std::pair<std::uint32_t, Number>>;

  struct Pivot {
    std::uint32_t place;
    Number stays;  // the expected visits before play moves on to a place that was still there
    Links from;
    Links to;
  };

  class Remainder;

  std::vector<Pivot> pivots_;
};

}  // namespace oddsmith
