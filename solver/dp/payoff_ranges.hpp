#pragma once

#include <optional>
#include <vector>

#include "solver/dp/answer.hpp"
#include "solver/game/state_space.hpp"

namespace oddsmith {

// JointDistribution::payoffs. Where an objective can grow without bound, an end of the range is beyond any
// double.
std::vector<std::optional<JointDistribution::PayoffRange>> payoff_ranges(
    const Graph& graph, const StateSpace& space, const Schema& schema, std::optional<std::size_t> objective);

}  // namespace oddsmith
