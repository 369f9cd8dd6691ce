// The simulators. They throw real dice, and share nothing with the state spaces but the rules.
#pragma once

#include <functional>
#include <vector>

#include "models/risk/rules.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith::risk {

struct Board {
  int attackers;  // who can fight
  int defenders;
  int territory;
};

// How many dice the optimal defender throws, given the attacker's from the highest down.
using DefencePolicy = std::function<int(const Board&, const std::vector<int>&)>;

Simulator play_exchanges(Exchange exchange, DefencePolicy policy);
Simulator play_battles(Battle battle, DefencePolicy policy);

}  // namespace oddsmith::risk
