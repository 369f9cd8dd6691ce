// The distribution of a measure that only rises on cycles, or only falls. Probability flows through the chain
// one value of the measure at a time, so only that of a few values is ever held.
#pragma once

#include "solver/dp/cycles/survey.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith {

// It is not yet divided by the condition's probability. Both throw LimitError where there are too many
// values.
Distribution distribution_by_levels(const CyclicChain& chain, std::size_t measure,
                                    const GivenOutcome& condition, const Query& query);

JointDistribution joint_by_levels(const CyclicChain& chain, std::size_t measure, const Query& query);

}  // namespace oddsmith
