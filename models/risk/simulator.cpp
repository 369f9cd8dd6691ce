#include "models/risk/simulator.hpp"

#include <algorithm>
#include <numeric>

namespace oddsmith::risk {
namespace {

class Tabletop {
 public:
  Tabletop(const Exchange& rules, const Advice& advice, Random& random)
      : rules_(rules), advice_(advice), random_(random) {}

  Losses exchange(const Board& board) {
    roll(attack_, rules_.attack, std::min(rules_.attack.dice, board.attackers));
    roll(defence_, rules_.defend, defending_dice(board));
    Losses losses;
    for (std::size_t pair = 0; pair < std::min(attack_.size(), defence_.size()); ++pair) {
      const bool tied = attack_[pair] == defence_[pair];
      const bool attacker_takes_it = tied ? rules_.ties == Ties::attacker : attack_[pair] > defence_[pair];
      ++(attacker_takes_it ? losses.defender : losses.attacker);
    }
    return losses;
  }

 private:
  void roll(std::vector<int>& dice, const Hand& hand, int count) {
    dice.resize(count);
    for (int& die : dice) die = 1 + random_.below(hand.sides);
    std::ranges::sort(dice, std::greater());
    if (hand.bonus.empty()) return;
    for (std::size_t i = 0; i < std::min(dice.size(), hand.bonus.size()); ++i) {
      dice[i] = std::clamp(dice[i] + hand.bonus[i], 1, hand.sides);
    }
    std::ranges::sort(dice, std::greater());
  }

  int defending_dice(const Board& board) const {
    if (rules_.defence == Defence::optimal) return advice_(board, attack_);
    const bool daunted =
        rules_.defence == Defence::threshold && attack_.size() > 1 && attack_[1] > rules_.threshold;
    return rules_.defence == Defence::one || daunted ? 1 : std::min(rules_.defend.dice, board.defenders);
  }

  const Exchange& rules_;
  const Advice& advice_;
  Random& random_;
  std::vector<int> attack_;
  std::vector<int> defence_;
};

}  // namespace

Simulator play_exchanges(Exchange exchange, Advice advice) {
  std::vector<Losses> outcomes = possible_losses(exchange);
  return [outcomes = std::move(outcomes), exchange = std::move(exchange),
          advice = std::move(advice)](Random& random) {
    const Losses losses = Tabletop(exchange, advice, random).exchange({max_dice, max_dice, 0});
    return Trial{static_cast<int>(std::ranges::find(outcomes, losses) - outcomes.begin()),
                 {losses.attacker, losses.defender}};
  };
}

Simulator play_battles(Battle battle, Advice advice) {
  return [battle = std::move(battle), advice = std::move(advice)](Random& random) {
    const int at_home = battle.counting == Counting::territory ? 1 : 0;
    Tabletop table(battle.exchange, advice, random);
    Board board{battle.attackers - at_home, battle.defenders.front(), 0};
    Measures count{0, 0, battle.attackers,
                   std::accumulate(battle.defenders.begin(), battle.defenders.end(), std::int64_t{0})};
    for (std::int64_t played = 0;; ++played) {
      if (board.defenders == 0) {
        if (++board.territory == std::ssize(battle.defenders)) return Trial{attacker_wins, count};
        board = {board.attackers - 1, battle.defenders[board.territory], board.territory};
      }
      if (board.attackers == 0) return Trial{defender_wins, count};
      if (board.attackers + at_home <= battle.retreat_at.value_or(0) || played == battle.rounds)
        return Trial{stopped, count};
      const Losses losses = table.exchange(board);
      board.attackers -= losses.attacker;
      board.defenders -= losses.defender;
      add_to(count, {losses.attacker, losses.defender, -losses.attacker, -losses.defender});
    }
  };
}

}  // namespace oddsmith::risk
