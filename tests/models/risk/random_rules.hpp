#pragma once

#include "models/risk/rules.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith::risk {

inline Exchange random_exchange(Random& random, int most_dice, int most_sides) {
  const auto hand = [&] {
    Hand drawn{1 + random.below(most_dice), 1 + random.below(most_sides)};
    for (int die = random.below(4) - 1; die > 0; --die) drawn.bonus.push_back(random.below(6) - 2);
    return drawn;
  };
  return {hand(), hand(), static_cast<Defence>(random.below(4)), random.below(most_sides),
          static_cast<Ties>(random.below(2))};
}

inline Battle random_battle(Random& random, int most_armies) {
  Battle battle{2 + random.below(most_armies),
                {1 + random.below(most_armies)},
                random_exchange(random, 4, 7),
                static_cast<Counting>(random.below(2))};
  while (random.below(3) == 0) battle.defenders.push_back(1 + random.below(3));
  if (random.below(3) == 0) battle.retreat_at = random.below(battle.attackers + 1);
  if (random.below(3) == 0 && battle.exchange.defence != Defence::optimal)
    battle.rounds = random.below(most_armies);
  return battle;
}

}  // namespace oddsmith::risk
