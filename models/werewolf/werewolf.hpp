#pragma once

#include <vector>

#include "models/werewolf/rules.hpp"
#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith::werewolf {

// Throws LimitError, at once, for a game that is too large.
Answer solve(const Rules& rules, const Query& query = {});

// Games that differ only in their wolves share their work, as do plain games of any size.
Answers solve_all(std::vector<Rules> games, const Query& query = {});

// Solves the game only if the village may skip a lynching.
Simulator simulator(const Rules& rules, const Query& query = {});

// What stays as it is in the rules while the number of wolves changes.
enum class Keep { players, villagers };

// The rules with the number of wolves whose chance is nearest to a half; the smaller of two as near.
Rules balanced(const Rules& rules, Keep keep = Keep::players, const Query& query = {});

}  // namespace oddsmith::werewolf
