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

  const DefenceOptions& options(const State& /*state*/) const {
    return exchange_.options(max_dice, max_dice);
  }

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

// Whether a chain's outcomes are listed again for each territory in which it can end.
enum class Outcomes { merged, by_territory };

// The payoff is 1 if the attacker wins. It counts only the losses: the armies left follow from them.
class BattleGame {
 public:
  using State = Front;

  explicit BattleGame(const Battle& battle, Outcomes outcomes = Outcomes::merged);

  Schema schema() const;
  Front start() const { return start_of(battle_); }
  Node<Front> node(const Front& front) const;

  // For a battle that differs from this one only in its attackers, first defenders and rounds.
  Front start_of(const Battle& battle) const;
  Front after(Front front, Losses losses, int exchanges = 1) const;
  std::optional<Outcome> outcome(const Front& front) const;
  int ending(const Front& front) const;  // the position of its outcome in the schema
  bool is_untouched(const Front& front) const {
    return front.defenders == battle_.defenders[front.territory];
  }
  std::int64_t defenders_left(const Front& front) const {
    return defenders_beyond_[front.territory] + front.defenders;
  }

  const ExchangeNodes& exchange(const Front& front) const {
    return exchanges_[exchange_of_[front.territory]];
  }
  const Odds& odds(const Front& front) const {
    return exchange(front).odds(front.attackers, front.defenders);
  }
  const DefenceOptions& options(const Front& front) const {
    return exchange(front).options(front.attackers, front.defenders);
  }
  // One front for each kind of exchange that can come about with these armies, and perhaps some more.
  std::vector<Front> kinds_of_exchange(int attackers, int first_defenders) const;
  int retreat_at() const { return retreat_at_; }  // in armies that can fight

 private:
  Battle battle_;
  int outcomes_per_territory_;  // 0 where they are merged
  int retreat_at_;
  std::vector<ExchangeNodes> exchanges_;  // each distinct one once
  std::vector<std::size_t> exchange_of_;  // each territory
  std::vector<std::int64_t> defenders_beyond_;
};

// The same game with its states numbered densely, for battles under a fixed defence that reach most of their
// grid and count no rounds.
class GriddedBattle : public BattleGame {
 public:
  // Of a family that differs only in its attackers and first defenders.
  explicit GriddedBattle(std::span<const Battle> family, Outcomes outcomes = Outcomes::merged);

  std::size_t index_size() const { return attacker_counts_ * defender_counts_; }
  std::size_t index(const Front& front) const {
    return (front.attackers - fewest_attackers_) * defender_counts_ + defenders_left(front);
  }

 private:
  int fewest_attackers_ = 0;
  std::size_t attacker_counts_ = 0;
  std::size_t defender_counts_ = 0;
};

// How many of a number of armies, as the battle counts them, can fight.
int fighting(const Battle& battle, int armies);

}  // namespace oddsmith::risk
