#include "models/werewolf/plain_bounds.hpp"

namespace oddsmith::werewolf {
namespace {

using Range = Interval<double>;

// Widened to keep clear of subnormal numbers, which are slow.
Range as_probability(const Range& x) {
  constexpr double tiny = 1e-100;
  if (x == Range{}) return x;
  return {x.lower < tiny ? 0 : x.lower, std::clamp(x.upper, tiny, 1.0)};
}

Range range_of(const Rational& x) { return as_probability(enclose<double>(numerator(x), denominator(x))); }

Range share_of(int part, int whole) {
  const double share = 1.0 * part / whole;
  return {below(share), above(share)};
}

}  // namespace

Value PlainBounds::with_one_more_wolf(const Rules& rules) {
  const bool uniform = rules.vote == Vote::uniform;
  const Range caught = range_of(rules.catch_chance);
  const Range missed = range_of(1 - rules.catch_chance);
  by_night_.resize(rules.players - rules.wolves + 1);
  Range by_day{1, 1};
  for (int villagers = 0; villagers < std::ssize(by_night_); ++villagers) {
    const Range after_catch = std::exchange(by_night_[villagers], by_day);
    if (villagers <= (rules.win == Win::parity ? rules.wolves : 0)) continue;
    const int living = villagers + rules.wolves;
    by_day = as_probability(after_catch * (uniform ? share_of(rules.wolves, living) : caught) +
                            by_night_[villagers - 1] * (uniform ? share_of(villagers, living) : missed));
    if (const Range& spared = by_night_[villagers]; rules.allow_skip)
      by_day = {std::min(by_day.lower, spared.lower), std::min(by_day.upper, spared.upper)};
  }
  const Range chance = rules.start == Phase::day ? by_day : by_night_.back();
  return {from_float(chance.lower), from_float(chance.upper)};
}

}  // namespace oddsmith::werewolf
