#pragma once

#include "models/risk/rules.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith::risk {

inline Exchange random_exchange(Random& random, int most_dice, int most_sides) {
  const auto hand = [&] {
    Hand drawn{1 + random.below(most_dice), 1 + random.below(most_sides)};
    for (int die = std::min(random.below(4) - 1, drawn.dice); die > 0; --die)
      drawn.bonus.push_back(random.below(6) - 2);
    return drawn;
  };
  return {hand(), hand(), static_cast<Defence>(random.below(4)), random.below(most_sides),
          static_cast<Ties>(random.below(2))};
}

inline Territory random_territory(Random& random) {
  const Exchange drawn = random_exchange(random, 4, 7);
  Territory territory{.leave = 1 + random.below(3)};
  if (random.below(2) == 0) territory.defend_dice = drawn.defend.dice;
  if (random.below(2) == 0) territory.defend_sides = drawn.defend.sides;
  if (random.below(2) == 0) {
    territory.defend_bonus = drawn.defend.bonus;
    territory.defend_dice = drawn.defend.dice;
  }
  if (random.below(2) == 0) territory.ties = drawn.ties;
  return territory;
}

inline Battle random_battle(Random& random, int most_armies) {
  Battle battle{2 + random.below(most_armies),
                {1 + random.below(most_armies)},
                random_exchange(random, 4, 7),
                static_cast<Counting>(random.below(2))};
  while (random.below(3) == 0) battle.defenders.push_back(1 + random.below(most_armies / 2));
  while (battle.territories.size() < battle.defenders.size() && random.below(2) == 0)
    battle.territories.push_back(random_territory(random));
  if (random.below(3) == 0) battle.retreat_at = random.below(battle.attackers + 1);
  if (random.below(3) == 0 && battle.exchange.defence != Defence::optimal)
    battle.rounds = random.below(most_armies);
  return battle;
}

}  // namespace oddsmith::risk
