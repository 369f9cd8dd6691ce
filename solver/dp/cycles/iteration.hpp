// The linear system x = b + Px of a cycle, by Gauss-Seidel sweeps in plain floating point. Its solutions are
// proposals, and prove nothing.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "solver/dp/cycles/component.hpp"

namespace oddsmith {

class Iteration {
 public:
  // For a cycle of chance states that play can leave.
  explicit Iteration(const Component& component);

  // Replaces b by x, or if `transposed` the probability of entering at each place by the visits to it. After
  // each sweep it asks `goes_on`, with their number so far. If that says no, it leaves b and returns false.
  bool solve(std::span<long double> b, bool transposed,
             const std::function<bool(std::size_t)>& goes_on) const;

  std::size_t step_count() const { return targets_.size(); }

 private:
  using Numbers = std::vector<double>;

  bool sum_series(Numbers& b, bool transposed, const std::function<bool(std::size_t)>& goes_on) const;
  void pull(Numbers& inputs, Numbers& terms) const;
  void push(Numbers& inputs, Numbers& terms) const;

  // The steps from each place to the others. One back to the same place only makes it stay longer.
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> targets_;
  Numbers probabilities_;
  Numbers stays_;  // the expected visits before play moves on
};

}  // namespace oddsmith
