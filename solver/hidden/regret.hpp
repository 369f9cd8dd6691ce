#pragma once

#include <vector>

#include "solver/hidden/sequence_form.hpp"

namespace oddsmith::hidden {

// Plans that are roughly optimal, by counterfactual regret minimisation (CFR+: Tammelin, 2014). They prove
// nothing, but show which moves are worth having.
ByPlayer<std::vector<double>> minimize_regret(const SequenceForm& form, const std::vector<double>& payoffs,
                                              int rounds, Monitor monitor);

}  // namespace oddsmith::hidden
