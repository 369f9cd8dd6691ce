// The state spaces: one exchange, and a battle.
#pragma once

#include <climits>

#include "models/risk/exchange_nodes.hpp"

namespace oddsmith::risk {

// The payoff is the defender's losses less the attacker's.
class RollGame {
 public:
  struct State {
    Stage stage{};
    Losses losses{};

    bool operator==(const State&) const = default;
  };

  explicit RollGame(const Exchange& exchange);

  Schema schema() const;
  static State start() { return {}; }
  Node<State> node(const State& state) const;

  const Dilemma& dilemma(const State& /*state*/) const { return exchange_.dilemma(max_dice, max_dice); }

 private:
  ExchangeNodes exchange_;
  std::vector<Losses> outcomes_;
};

struct Front {
  static constexpr int unlimited = INT_MAX;

  int attackers;  // who can fight
  int defenders;  // in the territory under attack
  int territory;
  int rounds_left;
  Stage stage{};

  bool operator==(const Front&) const = default;
};

// The payoff is 1 if the attacker wins. It counts only the losses: the armies left follow from them.
class BattleGame {
 public:
  using State = Front;

  explicit BattleGame(const Battle& battle);

  Schema schema() const;
  Front start() const { return start_of(battle_); }
  Node<Front> node(const Front& front) const;

  // For a battle that differs from this one only in its attackers, first defenders and rounds.
  Front start_of(const Battle& battle) const;
  Front after(Front front, Losses losses, int exchanges = 1) const;
  std::optional<Outcome> outcome(const Front& front) const;

  const ExchangeNodes& exchange() const { return exchange_; }
  const Dilemma& dilemma(const Front& front) const {
    return exchange_.dilemma(front.attackers, front.defenders);
  }
  int retreat_at() const { return retreat_at_; }  // in armies that can fight

 private:
  Battle battle_;
  ExchangeNodes exchange_;
  int retreat_at_;
  std::vector<std::int64_t> defenders_beyond_;  // each territory
};

// How many of a number of armies, as the battle counts them, can fight.
int fighting(const Battle& battle, int armies);

}  // namespace oddsmith::risk
