// A cycle of chance states, replaced by a few states without a cycle that lead to the same exits with the
// same probabilities and the same mean counts. It is Gaussian elimination in integers, on the cycle's own
// short weights, so the long numbers of a pass meet only what is left.
#pragma once

#include <optional>
#include <vector>

#include "solver/dp/cycles/component.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith {

struct ReducedState {
  // Over `total`, the mean of what is counted on the way. A measure's gains and losses are apart.
  struct Count {
    std::size_t measure;
    int sign;
    Weight weight;
  };

  StateId state;
  Weight total;
  std::vector<std::pair<StateId, Weight>> ways;  // out of the cycle, or to a later reduced state
  std::vector<Count> counts;
};

struct ReductionPlan {
  const std::vector<bool>& entries;  // by state: those that must be among the result
  bool all_eliminated = false;       // whether the result also has each state that elimination came to
  bool may_give_up = true;
};

// For a cycle that play can leave. Nothing if elimination fills in.
std::optional<std::vector<ReducedState>> reduce_cycle(const Component& component, const ReductionPlan& plan,
                                                      const Query& query);

}  // namespace oddsmith
