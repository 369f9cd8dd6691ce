// With odd dice an extra army can lower the chance to win, so the search does not take it for granted that
// more is better. It tries every number on one shared memo, or first proves that bisection is safe.

#include <numeric>

#include "models/risk/full_dice.hpp"
#include "models/risk/risk.hpp"
#include "models/risk/size.hpp"
#include "solver/error.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::risk {
namespace {

class ArmySearch {
 public:
  ArmySearch(Battle battle, Rational odds, const Query& query)
      : battle_(std::move(battle)),
        odds_(std::move(odds)),
        fewest_(battle_.counting == Counting::territory ? 2 : 1),
        exact_{.arithmetic = Arithmetic::exact,
               .limits = query.limits,
               .progress = query.progress,
               .stop = query.stop},
        rough_(exact_) {
    rough_.arithmetic = Arithmetic::bounds;
    battle_ = checked(with(fewest_));
    fewest_ = static_cast<int>(
        std::clamp<std::int64_t>(battle_.retreat_at.value_or(0) + std::int64_t{1}, fewest_, INT_MAX));
  }

  int run() const {
    constexpr int large = 300;
    const int first = battle_.defenders.front();
    const bool single = battle_.defenders.size() == 1 && !battle_.rounds;
    if (single && first > large && first <= max_exact_armies &&
        PowerStretch::suits(BattleGame(with(fewest_ + std::int64_t{max_dice})))) {
      if (const auto found = bisect()) return *found;
    }
    return try_every_number();
  }

 private:
  Battle with(std::int64_t attackers) const {
    if (attackers > INT_MAX)
      throw LimitError(message("{target-odds} would need more than the limit of {} attackers", INT_MAX));
    Battle battle = battle_;
    battle.attackers = static_cast<int>(attackers);
    return battle;
  }

  Value chance(std::int64_t attackers) const {
    return solve(with(attackers), rough_).outcomes[attacker_wins];
  }

  bool suffice(std::int64_t attackers, const Value& chance) const {
    if (chance.lower() >= odds_ || chance.upper() < odds_) return chance.lower() >= odds_;
    return solve(with(attackers), exact_).outcomes[attacker_wins].exact() >= odds_;
  }

  int try_every_number() const {
    const std::int64_t defenders =
        std::accumulate(battle_.defenders.begin(), battle_.defenders.end(), std::int64_t{0});
    std::int64_t fewest = fewest_;  // who can reach the last territory
    for (std::size_t territory = 0; territory + 1 < battle_.defenders.size(); ++territory)
      fewest += left_in(battle_, territory);
    const std::int64_t reserve = fewest + 1 + max_dice;
    const std::int64_t exchanges = battle_.rounds ? *battle_.rounds : defenders;
    for (std::int64_t first = fewest, last = reserve + std::min(defenders, exchanges) * 5 / 4;;
         last += last - fewest) {
      require_states(
          static_cast<double>(last - first) * static_cast<double>(std::min(defenders, exchanges)) / 2,
          rough_.limits, "ask about fewer defenders");
      std::vector<Battle> battles;
      for (std::int64_t attackers = first; attackers <= last; ++attackers) battles.push_back(with(attackers));
      const Answers answers = solve_all(std::move(battles), rough_);
      Value best;
      for (std::size_t i = 0; first <= last; ++first) {
        best = answers(i++).outcomes[attacker_wins];
        if (suffice(first, best)) return static_cast<int>(first);
      }
      // So many cannot run short before the rounds run out, or on any way to a win that exists.
      if (last >= reserve + exchanges * battle_.exchange.attack.dice &&
          (battle_.rounds || best.upper() == 0)) {
        throw NoGameError(message(
            "no number of attackers reaches {target-odds=}: under these rules the chance levels off at {}%",
            to_string(odds_), to_decimal(best.middle() * 100, 2)));
      }
    }
  }

  // The most by which one more army can lower the chance. Once the attacker throws all his dice, the chances
  // of a and a + 1 armies obey the same equation, so their difference is a mean of differences in smaller
  // battles. The worst case is therefore among those where he is short of dice or about to retreat.
  Rational worst_drop() const {
    const int counts = battle_.exchange.attack.dice + 1;
    std::vector<Battle> battles;
    for (int defenders = 1; defenders <= battle_.defenders.front(); ++defenders) {
      for (int extra = 0; extra < counts; ++extra)
        battles.emplace_back(with(std::int64_t{fewest_} + extra)).defenders = {defenders};
    }
    const std::size_t total = battles.size();
    const Answers answers = solve_all(std::move(battles), rough_);
    Rational drop;
    Value before;
    for (std::size_t i = 0; i < total; ++i) {
      const Value now = answers(i).outcomes[attacker_wins];
      if (i % counts > 0) drop = std::max(drop, before.upper() - now.lower());
      before = now;
    }
    return drop;
  }

  std::optional<int> bisect() const {
    std::int64_t too_few = fewest_ - 1;
    std::int64_t enough = std::int64_t{fewest_} + battle_.defenders.front();
    Value short_of;  // the chance of too_few
    const auto suffices = [&](std::int64_t attackers) {
      const Value value = chance(attackers);
      if (suffice(attackers, value)) return true;
      too_few = attackers;
      short_of = value;
      return false;
    };
    while (!suffices(enough)) {
      if (short_of.upper() == 0) return std::nullopt;
      enough += enough - fewest_;
    }
    while (enough - too_few > 1) {
      const std::int64_t middle = std::midpoint(too_few, enough);
      if (suffices(middle)) enough = middle;
    }
    if (short_of.upper() + worst_drop() * too_few >= odds_) return std::nullopt;
    return static_cast<int>(enough);
  }

  Battle battle_;
  Rational odds_;
  int fewest_;  // who attack at all
  Query exact_;
  Query rough_;
};

}  // namespace

int fewest_attackers(Battle battle, const Rational& odds, const Query& query) {
  if (odds.sign() <= 0 || odds >= 1)
    throw NoGameError(message("{target-odds} must lie between 0 and 1, such as 95%: no army is sure to win"));
  return ArmySearch(std::move(battle), odds, query).run();
}

}  // namespace oddsmith::risk
