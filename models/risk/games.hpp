// The state spaces: one exchange, and a battle.
#pragma once

#include <climits>
#include <span>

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
  std::int64_t defenders_left(const Front& front) const {
    return defenders_beyond_[front.territory] + front.defenders;
  }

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

// The same game with its states numbered densely, for battles that reach most of their grid and count no
// rounds.
class GriddedBattle : public BattleGame {
 public:
  // Of a family that differs only in its attackers and first defenders.
  explicit GriddedBattle(std::span<const Battle> family);

  std::size_t index_size() const { return attacker_counts_ * defender_counts_ * stages_; }
  std::size_t index(const Front& front) const {
    const std::size_t cell = (front.attackers - fewest_attackers_) * defender_counts_ + defenders_left(front);
    const int stage = front.stage.reply >= 0 ? sights_ + front.stage.reply : front.stage.seen;
    return cell * stages_ + (stage + 1);
  }

 private:
  int fewest_attackers_;
  std::size_t attacker_counts_ = 0;
  std::size_t defender_counts_ = 0;
  int sights_ = 0;
  std::size_t stages_ = 1;
};

// How many of a number of armies, as the battle counts them, can fight.
int fighting(const Battle& battle, int armies);

}  // namespace oddsmith::risk
