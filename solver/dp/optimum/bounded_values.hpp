// From the end of play backward, proven bounds on each state's value, and the moves that secure them.
#pragma once

#include "solver/dp/policy.hpp"
#include "solver/dp/query.hpp"
#include "solver/dp/scoring.hpp"
#include "solver/number/interval.hpp"

namespace oddsmith {

struct BoundedPlay {
  std::vector<Interval<double>> values;  // by state; meaningless where infinite
  Policy policy;
  OpenChoices open;
};

// Gives up on payoffs beyond doubles. Unless the query is for bounds, it also gives up where most of the game
// would need exact numbers anyway.
BoundedPlay bound_values(const Graph& graph, const StateSpace& space, const Scoring& scoring,
                         const Query& query);

// In doubles, two moves that both win almost surely look alike. So this looks at the open choices again, by
// how far each falls short of the highest payoff. It uses up the values.
void compare_shortfalls(const Graph& graph, const StateSpace& space, const Scoring& scoring,
                        const Query& query, BoundedPlay& play);

// No values, and every choice open.
BoundedPlay without_bounds(const Graph& graph, const Scoring& scoring);

}  // namespace oddsmith
