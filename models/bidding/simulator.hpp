// The simulators keep their own score. They take from the solution only what each player bids.
#pragma once

#include <functional>

#include "models/bidding/rules.hpp"
#include "solver/stats/agent.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith::bidding {

struct Scoreboard {
  int alice;
  int bob;
  int lead;
  int clock;  // the rounds, or quiet rounds, that would end the game; 0 in Oshi-Zumo
};

struct Bids {
  int alice;
  int bob;
};

using Advice = std::function<Bids(const Scoreboard&, Random&)>;

// Each agent's moves are its bids, and its views are News.
Simulator play_blind_games(const Rules& rules, Agent alice, Agent bob);

Simulator play_games(const Rules& rules, Advice advice);
Simulator play_games(const OshiZumo& rules, Advice advice);

}  // namespace oddsmith::bidding
