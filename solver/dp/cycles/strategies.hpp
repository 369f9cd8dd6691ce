// Optimal play inside one cycle, given the values of the states that it leads to. Each function fills in
// the values and the policy of the cycle's states. The moves achieve the value: the maximizer does not
// circle for ever among equally good ones.
#pragma once

#include <vector>

#include "solver/dp/cycles/component.hpp"
#include "solver/dp/policy.hpp"
#include "solver/game/limits.hpp"
#include "solver/number/interval.hpp"

namespace oddsmith {

void optimize_cycle(const Component& component, const Limits& limits, std::vector<Rational>& values,
                    Policy& policy);

void optimize_cycle(const Component& component, const Limits& limits, std::vector<Interval<double>>& values,
                    Policy& policy);

}  // namespace oddsmith
