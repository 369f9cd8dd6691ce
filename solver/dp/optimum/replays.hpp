// Games with a simultaneous state on a cycle, such as a round that is replayed on a tie. Their values can be
// irrational.
#pragma once

#include "solver/dp/optimum/optimize.hpp"

namespace oddsmith {

bool has_replays(const Graph& graph);

// Throws LimitError where the bounds will not close, or are not equal although the query is for exact
// numbers.
std::unique_ptr<Optimum> optimize_replays(const Graph& graph, const StateSpace& space,
                                          std::optional<std::size_t> objective, const Query& query);

}  // namespace oddsmith
