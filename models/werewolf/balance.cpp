// Among the same number of players, more wolves win more often, so the search ends with the first number that
// wins half the time. Among the same villagers that holds only in steps of two, since one more player changes
// who has the last move, so it takes two such numbers in a row.
#include <algorithm>

#include "models/werewolf/werewolf.hpp"
#include "solver/error.hpp"

namespace oddsmith::werewolf {
namespace {

Rules with_wolves(int wolves, Rules rules, Keep keep) {
  if (keep == Keep::villagers) rules.players += wolves - rules.wolves;
  rules.wolves = wolves;
  return rules;
}

// The answers for `first` wolves, and so on to `last`.
Answers solve_range(int first, int last, const Rules& rules, Keep keep, const Query& query) {
  std::vector<Rules> games;
  for (int wolves = first; wolves <= last; ++wolves) games.push_back(with_wolves(wolves, rules, keep));
  try {
    return solve_all(std::move(games),
                     {.limits = query.limits, .progress = query.progress, .stop = query.stop});
  } catch (LimitError& error) {
    error.append(message(", with {wolves} in place of {balance}"));
    throw;
  }
}

}  // namespace

Rules balanced(const Rules& rules, Keep keep, const Query& query) {
  const int most = keep == Keep::villagers ? std::max(1, INT32_MAX - rules.players)
                                           : rules.players - std::max(1, rules.roles.count());
  int fairest = 1;
  Rational least_gap = 1;
  int favoured_in_a_row = 0;
  for (int wolves = 1; wolves <= most;) {
    // Plain games share their work, so they are tried in growing batches.
    const int last = is_plain(rules) ? std::min(most, wolves + wolves / 2) : wolves;
    const Answers answers = solve_range(wolves, last, rules, keep, query);
    for (std::size_t game = 0; wolves <= last; ++game, ++wolves) {
      const Rational excess = answers(game).outcomes[wolves_win].lower() - ratio(1, 2);
      if (abs(excess) < least_gap) {
        fairest = wolves;
        least_gap = abs(excess);
      }
      favoured_in_a_row = excess >= 0 ? favoured_in_a_row + 1 : 0;
      if (favoured_in_a_row == (keep == Keep::villagers ? 2 : 1)) return with_wolves(fairest, rules, keep);
    }
  }
  return checked(with_wolves(fairest, rules, keep));
}

}  // namespace oddsmith::werewolf
