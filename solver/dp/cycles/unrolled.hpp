// Distributions on cycles by the general method: the counts become part of the state, up to a horizon that
// doubles until little lies beyond it.
#pragma once

#include "solver/dp/cycles/survey.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith {

// For a measure that both rises and falls on cycles, or does neither. It is not yet divided by the
// condition's probability.
Distribution unrolled_distribution(const CyclicChain& chain, std::size_t measure,
                                   const GivenOutcome& condition, const Query& query);

// Of several measures, it may throw TooManyCombinations.
JointDistribution unrolled_joint(const CyclicChain& chain, const std::vector<std::size_t>& measures,
                                 const Query& query);

}  // namespace oddsmith
