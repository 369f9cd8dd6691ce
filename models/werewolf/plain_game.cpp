#include "models/werewolf/plain_game.hpp"

namespace oddsmith::werewolf {

PlainGame::PlainGame(Rules rules)
    : rules_(checked(std::move(rules))),
      caught_(numerator(rules_.catch_chance)),
      missed_(numerator(1 - rules_.catch_chance)) {}

Node<Village> PlainGame::node(const Village& village) const {
  const auto [villagers, wolves, phase] = village;
  const Measures survivors{0, villagers + wolves};
  if (wolves == 0) return Terminal{village_wins, 0, survivors};
  if (villagers <= (rules_.win == Win::parity ? wolves : 0)) return Terminal{wolves_win, 1, survivors};
  if (phase == Phase::night) return certainly(Village{villagers - 1, wolves, Phase::day});

  const bool uniform = rules_.vote == Vote::uniform;
  const Weight caught = uniform ? Weight(wolves) : caught_;
  const Weight missed = uniform ? Weight(villagers) : missed_;
  const Measures one_day{1};
  return Chance<Village>{{{caught, {villagers, wolves - 1, Phase::night}, one_day},
                          {missed, {villagers - 1, wolves, Phase::night}, one_day}}};
}

}  // namespace oddsmith::werewolf
