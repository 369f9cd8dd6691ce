#pragma once

#include "models/bidding/bidding.hpp"
#include "solver/hidden/equilibrium.hpp"

namespace oddsmith::bidding {

// The game in which bids are never shown. A move's number is the bid.
hidden::StrategyPair solve_blind(const Rules& rules, const Query& query);

Answer blind_answer(const Rules& rules, const Query& query);

}  // namespace oddsmith::bidding
