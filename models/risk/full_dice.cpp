#include "models/risk/full_dice.hpp"

#include <numeric>

namespace oddsmith::risk {
namespace {

std::vector<Integer> reversed(std::vector<Integer> counts) {
  std::ranges::reverse(counts);
  return counts;
}

}  // namespace

std::optional<Losses> spare_armies(const BattleGame& game, const Front& front) {
  const Exchange& rules = game.exchange(front).rules();
  const Losses spare{front.attackers - std::max(rules.attack.dice - 1, game.retreat_at()) - 1,
                     front.defenders - (rules.defence == Defence::one ? 1 : rules.defend.dice)};
  return spare.attacker < 0 || spare.defender < 0 ? std::nullopt : std::optional(spare);
}

bool PowerStretch::suits(const BattleGame& game) {
  const Front start = game.start();
  if (!throws_alike(game.exchange(start).rules()) || game.outcome(start) || !spare_armies(game, start))
    return false;
  const Odds& odds = game.odds(start);
  const int span = odds.back().losses.attacker - odds.front().losses.attacker;
  return span > 0 && span + 1 == std::ssize(odds);
}

PowerStretch::PowerStretch(const BattleGame& game, std::vector<Integer> q)
    : game_(game),
      start_(game.start()),
      q_(std::move(q)),
      least_{game.odds(start_).front().losses.attacker, game.odds(start_).back().losses.defender},
      spare_(spare_armies(game, start_).value()),
      by_attacker_(q_),
      by_defender_(reversed(q_)) {}

std::int64_t PowerStretch::lowest(std::int64_t n) const {
  return std::max<std::int64_t>(0, n * (degree() + least_.defender) - spare_.defender);
}

std::int64_t PowerStretch::highest(std::int64_t n) const {
  return std::min(n * degree(), spare_.attacker - n * least_.attacker);
}

void PowerStretch::play_exchange(const Exit& exit) {
  const std::int64_t before = played_;
  const std::int64_t n = ++played_;
  for (std::int64_t index = highest(before) + degree(); index >= lowest(before); --index) {
    if (!is_last_round(n) && index >= lowest(n) && index <= highest(n)) {
      index = lowest(n);
      continue;
    }
    const bool by_attacker = index > highest(n) || is_last_round(n);
    ways_ = 0;
    for (std::int64_t from = std::max(lowest(before), index - degree());
         from <= std::min(highest(before), index); ++from) {
      const Integer& there = by_attacker ? by_attacker_.at(from) : by_defender_.at(before * degree() - from);
      mpz_addmul(raw(ways_), raw(there), raw(q_[index - from]));
    }
    const Losses losses{static_cast<int>(n * least_.attacker + index),
                        static_cast<int>(n * (least_.defender + degree()) - index)};
    exit(game_.after(start_, losses, static_cast<int>(n)), ways_);
    if (is_last_round(n)) by_attacker_.forget_above(index);
  }
  if (is_over()) return;
  by_attacker_.raise(highest(n));
  by_defender_.raise(n * degree() - lowest(n));
}

bool DenseStretch::suits(std::span<const Integer> q, int pairs) {
  return std::cmp_less_equal(pairs, LongPolynomial::max_degree) &&
         std::accumulate(q.begin(), q.end(), Integer()) <= std::numeric_limits<LongPolynomial::Digit>::max();
}

DenseStretch::DenseStretch(const BattleGame& game, std::span<const Integer> q, const Front& entry)
    : game_(game), first_(entry) {
  const Odds& odds = game.odds(entry);
  q_.resize(pairs_of(odds) + 1);
  for (std::size_t result = 0; result < odds.size(); ++result)
    q_[odds[result].losses.defender] = q[result].convert_to<LongPolynomial::Digit>();
}

// Whoever enters throws all his dice, so the end with the fewest attackers has lost nothing yet.
void DenseStretch::enter(const Integer& ways) { ways_.add_to_front(ways); }

Front DenseStretch::front_at(std::size_t position) const {
  Front front = first_;
  front.attackers += static_cast<int>(position);
  front.defenders -= static_cast<int>(position);
  return front;
}

void DenseStretch::play_exchange(const Exit& exit) {
  ways_.multiply(q_);
  first_.attackers -= pairs();

  const auto leave = [&](const Front& front, Integer ways) {
    if (!ways.is_zero()) exit(game_.after(front, {}, 0), ways);
  };
  while (!is_over() && !spare_armies(game_, front_at(ways_.size() - 1))) {
    const Front last = front_at(ways_.size() - 1);
    leave(last, ways_.pop_back());
  }
  for (; !is_over() && !spare_armies(game_, first_); first_ = front_at(1)) leave(first_, ways_.pop_front());
}

}  // namespace oddsmith::risk
