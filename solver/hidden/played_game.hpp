#pragma once

#include <vector>

#include "solver/dp/answer.hpp"
#include "solver/hidden/sequence_form.hpp"

namespace oddsmith::hidden {

// What comes of playing two plans against each other: the outcomes, the measures and, on request, their joint
// distributions.
Answer play_out(const Graph& graph, const StateSpace& space, const SequenceForm& form,
                const std::vector<Integer>& maximizers_plan, const std::vector<Integer>& minimizers_plan,
                const Schema& schema, const Query& query);

}  // namespace oddsmith::hidden
