#pragma once

#include <vector>

#include "models/werewolf/rules.hpp"
#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith::werewolf {

Answer solve(const Rules& rules, const Query& query = {});

// Games that differ only in where they start share their work.
Answers solve_all(std::vector<Rules> games, const Query& query = {});

Simulator simulator(const Rules& rules, const Query& query = {});

}  // namespace oddsmith::werewolf
