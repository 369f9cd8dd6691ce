// A battle in which the defender does not vary his dice, solved in order of the armies lost.
//
// After t losses in all, every probability is a whole number of ways out of radix^t, for one small radix: 432
// with the usual dice. So there are no gcds, and only a few values of t are held at a time. Where both sides
// throw all their dice, a stretch (full_dice.hpp) carries play along. Elsewhere it goes from front to front.
#pragma once

#include "models/risk/games.hpp"
#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith::risk {

// The answer has the game's own outcomes and measures. It is worked out exactly, and then rounded if the
// query asks for bounds.
Answer solve_by_attrition(const BattleGame& game, const Query& query);

}  // namespace oddsmith::risk
