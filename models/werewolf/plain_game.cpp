#include "models/werewolf/plain_game.hpp"

namespace oddsmith::werewolf {

PlainGame::PlainGame(Rules rules)
    : rules_(checked(std::move(rules))),
      caught_(numerator(rules_.catch_chance)),
      missed_(numerator(1 - rules_.catch_chance)) {}

Village PlainGame::start_of(const Rules& rules) const {
  const Village village{rules.players - rules.wolves, rules.wolves};
  return rules.start == Phase::night ? after_a_night(village) : village;
}

Node<Village> PlainGame::node(const Village& village) const {
  const auto [villagers, wolves] = village;
  if (is_over(village)) {
    const Measures survivors{0, villagers + wolves};
    return wolves == 0 ? Terminal{village_wins, 0, survivors} : Terminal{wolves_win, 1, survivors};
  }

  const bool uniform = rules_.vote == Vote::uniform;
  const Weight caught = uniform ? Weight(wolves) : caught_;
  const Weight missed = uniform ? Weight(villagers) : missed_;
  const Measures one_day{1};
  return Chance<Village>{{{caught, after_a_night({villagers, wolves - 1}), one_day},
                          {missed, after_a_night({villagers - 1, wolves}), one_day}}};
}

}  // namespace oddsmith::werewolf
