#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "models/risk/throws.hpp"
#include "solver/game/node.hpp"

namespace oddsmith::risk {

// How far an exchange has come. Only the optimal defence stops half-way, to choose.
struct Stage {
  int seen = -1;   // the attacker has thrown: a position in DefenceOptions::cases
  int reply = -1;  // the defender has chosen: a position in DefenceOptions::odds

  bool operator==(const Stage&) const = default;
};

// One exchange as nodes of a game: a single one, or a battle. It counts throws when first asked about a
// number of dice, so it is not for several threads until then.
class ExchangeNodes {
 public:
  explicit ExchangeNodes(Exchange exchange) : exchange_(std::move(exchange)) {}

  const Exchange& rules() const { return exchange_; }

  const Odds& odds(int attackers, int defenders) const {
    return cached(odds_, attackers, defenders, fixed_odds);
  }
  const DefenceOptions& options(int attackers, int defenders) const {
    return cached(options_, attackers, defenders, defence_options);
  }

  // `State` has a member `stage`. `after(losses)` gives the state that the exchange leads to.
  template <class State, class After>
  Node<State> node(const State& state, int attackers, int defenders, const After& after) const {
    if (exchange_.defence != Defence::optimal) return settle<State>(odds(attackers, defenders), after);

    const DefenceOptions& options = this->options(attackers, defenders);
    if (state.stage.reply >= 0) return settle<State>(options.odds[state.stage.reply], after);
    const auto at = [&](Stage stage) {
      State next = state;
      next.stage = stage;
      return next;
    };
    if (state.stage.seen >= 0) {
      Choice<State> choice{Player::minimizer};
      choice.moves.reserve(options.cases[state.stage.seen].replies.size());
      for (const std::uint32_t reply : options.cases[state.stage.seen].replies) {
        choice.moves.push_back({at({.reply = static_cast<int>(reply)})});
      }
      return choice;
    }
    Chance<State> attack;
    attack.branches.reserve(options.cases.size());
    for (int seen = 0; seen < std::ssize(options.cases); ++seen) {
      attack.branches.push_back({options.cases[seen].count, at({.seen = seen})});
    }
    return attack;
  }

 private:
  template <class T>
  using ByDice = std::array<std::array<std::optional<T>, max_dice>, max_dice>;

  template <class T>
  const T& cached(ByDice<T>& cache, int attackers, int defenders,
                  T (*count)(const Exchange&, int, int)) const {
    const int thrown = std::min(attackers, exchange_.attack.dice);
    const int allowed = std::min(defenders, exchange_.defend.dice);
    std::optional<T>& entry = cache[thrown - 1][allowed - 1];
    if (!entry) entry = count(exchange_, thrown, allowed);
    return *entry;
  }

  template <class State, class After>
  static Chance<State> settle(const Odds& odds, const After& after) {
    Chance<State> chance;
    chance.branches.reserve(odds.size());
    for (const auto& [losses, count] : odds) {
      chance.branches.push_back({count, after(losses), {losses.attacker, losses.defender}});
    }
    return chance;
  }

  Exchange exchange_;
  mutable ByDice<Odds> odds_;
  mutable ByDice<DefenceOptions> options_;
};

}  // namespace oddsmith::risk
