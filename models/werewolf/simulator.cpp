// Deals the cards and plays the nights and days, sharing nothing with the state space but the rules.
#include <algorithm>

#include "models/werewolf/werewolf.hpp"

namespace oddsmith::werewolf {
namespace {

enum class Card { villager, wolf };

void kill_one(std::vector<Card>& living, Card card, Random& random) {
  for (;;) {
    const std::size_t seat = random.below(living.size());
    if (living[seat] != card) continue;
    living[seat] = living.back();
    living.pop_back();
    return;
  }
}

}  // namespace

Simulator simulator(const Rules& rules, const Query& /*query*/) {
  const Lottery verdict(std::vector{checked(rules).catch_chance, 1 - rules.catch_chance});
  return [rules, verdict](Random& random) {
    std::vector<Card> living(rules.players, Card::villager);
    std::fill_n(living.begin(), rules.wolves, Card::wolf);
    random.shuffle(living);
    int days = 0;
    for (bool night = rules.start == Phase::night;; night = !night) {
      const auto wolves = std::ranges::count(living, Card::wolf);
      const auto alive = std::ssize(living);
      if (wolves == 0) return Trial{village_wins, {days, alive}};
      if (wolves == alive || (rules.win == Win::parity && 2 * wolves >= alive))
        return Trial{wolves_win, {days, alive}};
      if (night) {
        kill_one(living, Card::villager, random);
        continue;
      }
      ++days;
      if (rules.vote == Vote::uniform) {
        living.erase(living.begin() + random.below(alive));
      } else {
        kill_one(living, verdict.draw(random) == 0 ? Card::wolf : Card::villager, random);
      }
    }
  };
}

}  // namespace oddsmith::werewolf
