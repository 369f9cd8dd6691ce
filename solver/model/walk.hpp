#pragma once

#include "solver/model/solved_model.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith {

inline constexpr std::uint64_t max_steps = 100'000'000;  // of one simulated play

// Walks the model's graph at random, with the solved strategies. Where information is hidden, each side is
// told only what its player sees. A play is counted as never_ends once it is on a cycle that it cannot leave.
Simulator simulator(const std::shared_ptr<SolvedModel>& solved);

}  // namespace oddsmith
