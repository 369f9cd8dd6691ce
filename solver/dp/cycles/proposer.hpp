// The linear system x = b + Px of a cycle, solved in plain floating point by whichever method suits it.
//
// Elimination is quick where play moves along a line or a plane, and fills in where it soon gets everywhere.
// With iteration it is the other way round. So they race: the longer the sweeps go on, the more of the time
// goes to the elimination, and once that is complete it does all the rest.
#pragma once

#include <optional>

#include "solver/dp/cycles/elimination.hpp"
#include "solver/dp/cycles/iteration.hpp"

namespace oddsmith {

class Proposer {
 public:
  // For a cycle of chance states that play can leave.
  Proposer(const Component& component, const Limits& limits, Monitor monitor);

  // Replaces b by x, or if `transposed` the probability of entering at each place by the visits to it.
  void solve(std::span<long double> b, bool transposed);

 private:
  bool lets_iteration_go_on(std::size_t sweeps);

  Monitor monitor_;
  std::optional<Elimination> elimination_;  // until it runs out of memory
  std::optional<Iteration> iteration_;      // until the elimination is complete
  std::exception_ptr refusal_;              // the elimination's
};

}  // namespace oddsmith
