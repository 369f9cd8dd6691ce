#pragma once

#include <functional>

#include "models/werewolf/rules.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith::werewolf {

// Whether the village lynches nobody on a day with these numbers alive.
using SkipPolicy = std::function<bool(int villagers, int wolves)>;

// Deals the cards and plays the nights and days, sharing nothing with the state spaces but the rules.
Simulator table_play(const Rules& rules, SkipPolicy skips = {});

}  // namespace oddsmith::werewolf
