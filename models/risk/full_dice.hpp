// The closed form for the stretch of a battle in which both sides throw all their dice.
//
// There, every exchange settles the same number of pairs with the same odds. If q(x) counts the ways for the
// attacker to lose 0, 1, 2... armies in one, the coefficients of q^n count them for n. Only the few at which
// play can leave the stretch are needed, so the work grows with the armies and not with their product.
#pragma once

#include <memory>

#include "models/risk/games.hpp"
#include "solver/dp/opening.hpp"

namespace oddsmith::risk {

// Nothing if the battle has no such stretch: the defender varies his dice, or a side starts with too few.
std::unique_ptr<Opening<Front>> full_dice_opening(const BattleGame& game);

}  // namespace oddsmith::risk
