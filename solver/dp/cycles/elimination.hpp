// The linear system x = b + Px of a cycle, where P holds the probabilities of steps inside it, solved in
// plain floating point. Its solutions are proposals, and prove nothing.
//
// States are removed one at a time, those that add the fewest edges first, and each way through a removed
// state becomes a direct edge. That is sparse Gaussian elimination, arranged so that nothing is ever
// subtracted (Grassmann, Taksar and Heyman, 1985), which keeps even the least results accurate.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "solver/dp/cycles/component.hpp"
#include "solver/game/limits.hpp"
#include "solver/progress.hpp"

namespace oddsmith {

class Elimination {
 public:
  // For a cycle of chance states that play can leave.
  Elimination(const Component& component, const Limits& limits);
  Elimination(Elimination&& other) noexcept;
  ~Elimination();

  // Works on about so many more links. True once it is complete, which the next two need.
  bool go_on(std::size_t work, Monitor monitor);

  // Replaces b by x.
  void solve(std::span<long double> b) const;

  // Replaces the probability of entering at each place by the expected number of visits to it.
  void count_visits(std::span<long double> entering) const;

 private:
  struct Link {
    std::uint32_t place;
    long double probability;
  };

  // Its links are consecutive: first those to the places that were still there, then those from them.
  struct Pivot {
    std::uint32_t place;
    std::size_t first_to;
    std::size_t first_from;
    std::size_t end;
    long double stays;  // the expected visits before play moves on
  };

  class Remainder;

  std::span<const Link> to(const Pivot& pivot) const {
    return {links_.data() + pivot.first_to, links_.data() + pivot.first_from};
  }
  std::span<const Link> from(const Pivot& pivot) const {
    return {links_.data() + pivot.first_from, links_.data() + pivot.end};
  }

  std::unique_ptr<Remainder> remainder_;
  std::size_t work_granted_ = 0;
  std::vector<Pivot> pivots_;
  std::vector<Link> links_;
};

}  // namespace oddsmith
