#include "models/risk/games.hpp"

#include <map>

#include "models/risk/risk.hpp"

namespace oddsmith::risk {

RollGame::RollGame(const Exchange& exchange)
    : exchange_(checked(exchange)), outcomes_(possible_losses(exchange)) {}

Schema RollGame::schema() const { return schema_of(exchange_.rules()); }

Node<RollGame::State> RollGame::node(const State& state) const {
  if (state.losses != Losses{}) {
    const auto outcome = std::ranges::find(outcomes_, state.losses) - outcomes_.begin();
    return Terminal{static_cast<int>(outcome), state.losses.defender - state.losses.attacker};
  }
  return exchange_.node(state, max_dice, max_dice, [](Losses losses) { return State{.losses = losses}; });
}

int fighting(const Battle& battle, int armies) {
  return battle.counting == Counting::territory ? std::max(armies - 1, 0) : armies;
}

BattleGame::BattleGame(const Battle& battle, Outcomes outcomes)
    : battle_(checked(battle)),
      outcomes_per_territory_(
          outcomes == Outcomes::merged ? 0 : static_cast<int>(schema_of(battle).outcomes.size())),
      retreat_at_(fighting(battle, battle.retreat_at.value_or(0))),
      defenders_beyond_(battle.defenders.size()) {
  for (std::size_t next = battle.defenders.size() - 1; next > 0; --next)
    defenders_beyond_[next - 1] = defenders_beyond_[next] + battle.defenders[next];
  std::map<Exchange, std::size_t> distinct;
  for (std::size_t territory = 0; territory < battle.defenders.size(); ++territory) {
    const auto [exchange, is_new] = distinct.emplace(exchange_in(battle_, territory), distinct.size());
    if (is_new) exchanges_.emplace_back(exchange->first);
    exchange_of_.push_back(exchange->second);
  }
}

Schema BattleGame::schema() const {
  Schema schema = schema_of(battle_);
  schema.measures.resize(2);
  for (std::size_t territory = 1; territory < battle_.defenders.size(); ++territory) {
    for (int outcome = 0; outcome < outcomes_per_territory_; ++outcome)
      schema.outcomes.push_back(schema.outcomes[outcome] + "_in_" + std::to_string(territory));
  }
  return schema;
}

Front BattleGame::start_of(const Battle& battle) const {
  return after({fighting(battle, battle.attackers), battle.defenders.front(), 0,
                battle.rounds.value_or(Front::unlimited)},
               {}, 0);
}

Front BattleGame::after(Front front, Losses losses, int exchanges) const {
  front.stage = {};
  front.attackers -= losses.attacker;
  front.defenders -= losses.defender;
  if (front.defenders == 0 && defenders_beyond_[front.territory] > 0) {
    front.attackers -= std::min(front.attackers, left_in(battle_, front.territory));
    front.defenders = battle_.defenders[++front.territory];
  }
  if (front.rounds_left != Front::unlimited) front.rounds_left -= exchanges;
  // Each exchange costs an army, so this many rounds cannot run out. Forgetting them merges states.
  if (front.rounds_left >= defenders_left(front) + front.attackers) {
    front.rounds_left = Front::unlimited;
  }
  return front;
}

std::optional<Outcome> BattleGame::outcome(const Front& front) const {
  if (front.defenders == 0) return attacker_wins;
  if (front.attackers == 0) return defender_wins;
  if (front.attackers <= retreat_at_ || front.rounds_left == 0) return stopped;
  return std::nullopt;
}

int BattleGame::ending(const Front& front) const {
  return outcome(front).value() + outcomes_per_territory_ * front.territory;
}

Node<Front> BattleGame::node(const Front& front) const {
  if (const auto end = outcome(front)) return Terminal{ending(front), *end == attacker_wins ? 1 : 0};
  return exchange(front).node(front, front.attackers, front.defenders,
                              [&](Losses losses) { return after(front, losses); });
}

std::vector<Front> BattleGame::kinds_of_exchange(int attackers, int first_defenders) const {
  std::vector<Front> fronts;
  std::vector<int> covered(exchanges_.size());  // the most defenders that each has been listed with
  for (int territory = 0; territory < std::ssize(exchange_of_); ++territory) {
    const int defenders = territory == 0 ? first_defenders : battle_.defenders[territory];
    for (int& d = covered[exchange_of_[territory]]; d < std::min(defenders, max_dice); ++d) {
      for (int a = 1; a <= std::min(attackers, max_dice); ++a) fronts.push_back({a, d + 1, territory});
    }
  }
  return fronts;
}

GriddedBattle::GriddedBattle(std::span<const Battle> family, Outcomes outcomes)
    : BattleGame(family.front(), outcomes) {
  int most_left = 1;
  for (const Territory& territory : family.front().territories)
    most_left = std::max(most_left, territory.leave);
  fewest_attackers_ = std::max(0, std::max(0, retreat_at() - max_dice + 1) - most_left);
  int attackers = 0;
  for (const Battle& battle : family) {
    const Front front = start_of(battle);
    fewest_attackers_ = std::min(fewest_attackers_, front.attackers);
    attackers = std::max(attackers, front.attackers);
    defender_counts_ = std::max<std::size_t>(defender_counts_, defenders_left(front) + 1);
  }
  attacker_counts_ = std::size_t{1} + attackers - fewest_attackers_;
}

}  // namespace oddsmith::risk
