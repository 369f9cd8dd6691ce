#include "models/risk/simulator.hpp"

#include <algorithm>
#include <numeric>

namespace oddsmith::risk {
namespace {

class DiceThrower {
 public:
  DiceThrower(const DefencePolicy& policy, Random& random) : policy_(policy), random_(random) {}

  Losses exchange(const Exchange& rules, const Board& board) {
    roll(attack_, rules.attack, std::min(rules.attack.dice, board.attackers));
    roll(defence_, rules.defend, defending_dice(rules, board));
    Losses losses;
    for (std::size_t pair = 0; pair < std::min(attack_.size(), defence_.size()); ++pair) {
      const bool tied = attack_[pair] == defence_[pair];
      const bool attacker_takes_it = tied ? rules.ties == Ties::attacker : attack_[pair] > defence_[pair];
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

  int defending_dice(const Exchange& rules, const Board& board) const {
    if (rules.defence == Defence::optimal) return policy_(board, attack_);
    const bool daunted =
        rules.defence == Defence::threshold && attack_.size() > 1 && attack_[1] > rules.threshold;
    return rules.defence == Defence::one || daunted ? 1 : std::min(rules.defend.dice, board.defenders);
  }

  const DefencePolicy& policy_;
  Random& random_;
  std::vector<int> attack_;
  std::vector<int> defence_;
};

}  // namespace

Simulator play_exchanges(Exchange exchange, DefencePolicy policy) {
  std::vector<Losses> outcomes = possible_losses(exchange);
  return [outcomes = std::move(outcomes), exchange = std::move(exchange),
          policy = std::move(policy)](Random& random) {
    const Losses losses = DiceThrower(policy, random).exchange(exchange, {max_dice, max_dice, 0});
    return Trial{static_cast<int>(std::ranges::find(outcomes, losses) - outcomes.begin()),
                 {losses.attacker, losses.defender}};
  };
}

Simulator play_battles(Battle battle, DefencePolicy policy) {
  std::vector<Exchange> exchanges;
  for (std::size_t territory = 0; territory < battle.defenders.size(); ++territory)
    exchanges.push_back(exchange_in(battle, territory));
  return [battle = std::move(battle), exchanges = std::move(exchanges),
          policy = std::move(policy)](Random& random) {
    const int at_home = battle.counting == Counting::territory ? 1 : 0;
    DiceThrower table(policy, random);
    Board board{battle.attackers - at_home, battle.defenders.front(), 0};
    Measures count{0, 0, battle.attackers,
                   std::accumulate(battle.defenders.begin(), battle.defenders.end(), std::int64_t{0})};
    for (std::int64_t played = 0;; ++played) {
      if (board.defenders == 0) {
        const int marching = std::max(0, board.attackers - left_in(battle, board.territory));
        if (++board.territory == std::ssize(battle.defenders)) return Trial{attacker_wins, count};
        board = {marching, battle.defenders[board.territory], board.territory};
      }
      if (board.attackers == 0) return Trial{defender_wins, count};
      if (board.attackers + at_home <= battle.retreat_at.value_or(0) || played == battle.rounds)
        return Trial{stopped, count};
      const Losses losses = table.exchange(exchanges[board.territory], board);
      board.attackers -= losses.attacker;
      board.defenders -= losses.defender;
      add_to(count, {losses.attacker, losses.defender, -losses.attacker, -losses.defender});
    }
  };
}

}  // namespace oddsmith::risk
