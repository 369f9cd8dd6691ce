#pragma once

#include <string>
#include <vector>

#include "solver/dp/evaluation.hpp"

namespace oddsmith::graph {

// The moves of the choice that play starts with, best first. Of equal ones, the strategy's own leads.
std::vector<RatedMove> ranked_moves(Evaluation& evaluation, const Graph& graph,
                                    const std::vector<std::string>& names);

}  // namespace oddsmith::graph
