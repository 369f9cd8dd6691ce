#pragma once

#include <vector>

#include "models/bidding/rules.hpp"
#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith::bidding {

// The rules, if they make a game. Throws NoGameError if not.
Rules checked(Rules rules);
OshiZumo checked(OshiZumo rules);

// Of both games. There are no measures.
Schema schema();

// The answer's strategies are the opening bids of "alice" and "bob". A blind game has information sets
// instead, in which Alice is the maximizer.
Answer solve(const Rules& rules, const Query& query = {});
Answer solve(const OshiZumo& rules, const Query& query = {});

// Games that differ only in where they start share their work.
Answers solve_all(std::vector<Rules> games, const Query& query = {});
Answers solve_all(std::vector<OshiZumo> games, const Query& query = {});

// Both players follow the solved strategies.
Simulator simulator(const Rules& rules, const Query& query = {});
Simulator simulator(const OshiZumo& rules, const Query& query = {});

}  // namespace oddsmith::bidding
