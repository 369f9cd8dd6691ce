#include "models/risk/full_dice.hpp"

#include <numeric>

#include "models/risk/power_window.hpp"

namespace oddsmith::risk {
namespace {

std::vector<Integer> counts_of(const Odds& odds) {
  std::vector<Integer> counts;
  for (const Way& way : odds) counts.emplace_back(way.count);
  return counts;
}

std::vector<Integer> reversed(std::vector<Integer> counts) {
  std::ranges::reverse(counts);
  return counts;
}

// A result of n exchanges is told by its index: the attacker's losses beyond the least that n can cost him.
class FullDice final : public Opening<Front> {
 public:
  // `spare` is what each side can lose and still be in the stretch.
  FullDice(const BattleGame& game, const Odds& odds, Losses spare)
      : game_(game),
        q_(counts_of(odds)),
        least_{odds.front().losses.attacker, odds.back().losses.defender},
        spare_(spare),
        by_attacker_(q_),
        by_defender_(reversed(q_)) {
    while (count_ < game.start().rounds_left && lowest(count_) <= highest(count_)) ++count_;
  }

  std::size_t count() const override { return count_; }
  Weight total() const override { return std::accumulate(q_.begin(), q_.end(), Integer()); }

  std::vector<Move<Front>> entries(std::size_t wave) const override {
    const auto n = static_cast<int>(wave) + 1;
    std::vector<Move<Front>> moves;
    for (const std::int64_t index : exits(n)) {
      const Losses losses{static_cast<int>(std::int64_t{n} * least_.attacker + index),
                          static_cast<int>(n * (least_.defender + degree()) - index)};
      moves.push_back({game_.after(game_.start(), losses, n), {losses.attacker, losses.defender}});
    }
    return moves;
  }

  void advance(const Integer& scale, const Emit& emit) override {
    const std::int64_t n = done_++;
    std::size_t entry = 0;
    for (const std::int64_t exit : exits(n + 1)) {
      const bool by_attacker = exit > highest(n + 1) || is_last_round(n + 1);
      Integer ways;
      for (std::int64_t from = std::max(lowest(n), exit - degree()); from <= std::min(highest(n), exit);
           ++from) {
        const Integer& before = by_attacker ? by_attacker_.at(from) : by_defender_.at(n * degree() - from);
        mpz_addmul(raw(ways), raw(before), raw(q_[exit - from] * scale));
      }
      emit(entry++, ways);
      if (is_last_round(n + 1)) by_attacker_.forget_above(exit);
    }
    if (done_ == count_) return;
    by_attacker_.raise(highest(done_), scale);
    by_defender_.raise(done_ * degree() - lowest(done_), scale);
  }

 private:
  std::int64_t degree() const { return std::ssize(q_) - 1; }
  bool is_last_round(std::int64_t n) const { return n == game_.start().rounds_left; }

  // The indices at which play is still in the stretch after n exchanges.
  std::int64_t lowest(std::int64_t n) const {
    return std::max<std::int64_t>(0, n * (degree() + least_.defender) - spare_.defender);
  }
  std::int64_t highest(std::int64_t n) const {
    return std::min(n * degree(), spare_.attacker - n * least_.attacker);
  }

  // Those at which the n-th exchange takes it out, from the highest down.
  std::vector<std::int64_t> exits(std::int64_t n) const {
    std::vector<std::int64_t> indices;
    for (std::int64_t index = highest(n - 1) + degree(); index >= lowest(n - 1); --index) {
      if (!is_last_round(n) && index >= lowest(n) && index <= highest(n)) {
        index = lowest(n);
      } else {
        indices.push_back(index);
      }
    }
    return indices;
  }

  const BattleGame& game_;
  std::vector<Integer> q_;
  Losses least_;  // that one exchange costs each side
  Losses spare_;
  std::int64_t count_ = 0;
  std::int64_t done_ = 0;
  PowerWindow by_attacker_;  // follows the edge where the attacker runs short
  PowerWindow by_defender_;  // the other edge: the same coefficients, counted from the other end
};

}  // namespace

std::unique_ptr<Opening<Front>> full_dice_opening(const BattleGame& game) {
  const Exchange& rules = game.exchange().rules();
  if (rules.defence != Defence::max && rules.defence != Defence::one) return nullptr;
  const Front start = game.start();
  if (game.outcome(start)) return nullptr;
  const Losses spare{start.attackers - std::max(rules.attack.dice, game.retreat_at() + 1),
                     start.defenders - (rules.defence == Defence::one ? 1 : rules.defend.dice)};
  if (spare.attacker < 0 || spare.defender < 0) return nullptr;
  // The recurrence needs a real choice of results, with none missing between the best and the worst.
  const Odds& odds = game.exchange().odds(start.attackers, start.defenders);
  const int span = odds.back().losses.attacker - odds.front().losses.attacker;
  if (span == 0 || span + 1 != std::ssize(odds)) return nullptr;
  return std::make_unique<FullDice>(game, odds, spare);
}

}  // namespace oddsmith::risk
