#pragma once

#include <memory>

#include "models/graph/rules.hpp"
#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith::graph {

inline constexpr std::uint64_t max_steps = 100'000'000;  // of one simulated play

// The answer has a strategy for each state that can be reached and has a choice, and rates the
// moves if the start is one.
Answer solve(const std::shared_ptr<const Rules>& rules, const Query& query = {});

// Walks the graph, with the solved strategies. Play is counted as never_ends once it is trapped.
Simulator simulator(const std::shared_ptr<const Rules>& rules, const Query& query = {});

// The states that no play reaches.
std::vector<Place> unreachable(const Rules& rules);

// A choice, if several outcomes can follow the choices, and the game has no payoff or objective to choose by.
std::optional<Place> aimless_choice(const Rules& rules);

// Whether the players choose although there is no objective, and every ending pays the same.
bool has_idle_choices(const Rules& rules);

}  // namespace oddsmith::graph
