// The fairest game has the least gap between the two sides' chances. If the games that neither wins count
// half for each, that is the one in which the wolves' chance is nearest to a half.
//
// Among the same number of players, more wolves win more often, so the search ends with the first number that
// is ahead. Among the same villagers that holds only in steps of two, since one more player changes who has
// the last move, so it takes two such numbers in a row.
#include <algorithm>
#include <cmath>

#include "models/werewolf/plain_bounds.hpp"
#include "models/werewolf/size.hpp"
#include "models/werewolf/werewolf.hpp"
#include "solver/error.hpp"

namespace oddsmith::werewolf {
namespace {

// Under the plain rules, bounds settle nearly every comparison, and only the others take an exact answer.
class BalanceSearch {
 public:
  BalanceSearch(Rules rules, Keep keep, const Query& query)
      : rules_(std::move(rules)),
        keep_(keep),
        exact_{.limits = query.limits, .progress = query.progress, .stop = query.stop} {}

  Rules run() && {
    const int most = keep_ == Keep::villagers ? std::max(1, INT32_MAX - rules_.players)
                                              : rules_.players - std::max(1, villagers_needed(rules_));
    if (!is_plain(rules_) && rules_.vote == Vote::uniform)
      require_solvable_size(with_too_few_wolves(most), exact_);
    int favoured_in_a_row = 0;
    for (int wolves = 1; wolves <= most && favoured_in_a_row < (keep_ == Keep::villagers ? 2 : 1); ++wolves) {
      const Value& chance = chances_.emplace_back(is_plain(rules_) ? bounds_with(wolves) : Value(0, 1));
      if (chance.lower() < half_ && chance.upper() >= half_) make_exact({wolves});
      favoured_in_a_row = chance.lower() >= half_ ? favoured_in_a_row + 1 : 0;
    }
    if (chances_.empty()) return checked(with(1));
    if (const std::vector<int> open = perhaps_fairest(); open.size() > 1) make_exact(open);
    return with(perhaps_fairest().front());
  }

 private:
  Rules with(int wolves) const {
    Rules rules = rules_;
    if (keep_ == Keep::villagers) rules.players += wolves - rules.wolves;
    rules.wolves = wolves;
    return rules;
  }

  // A game that the search must get past, so that one which is too large is refused before any is solved.
  // With no roles, a fair game has about half the root of its players as wolves, or more.
  Rules with_too_few_wolves(int most) const {
    return checked(with(std::max(1, std::min(most, static_cast<int>(std::sqrt(rules_.players) / 4)))));
  }

  Value bounds_with(int wolves) {
    const Rules rules = checked(with(wolves));
    const int villagers = rules.players - wolves;
    if (1.0 * wolves * villagers > static_cast<double>(exact_.limits.max_states)) {
      throw LimitError(message("the search for the fairest game passes the limit of {} states at {} wolves",
                               exact_.limits.max_states, wolves),
                       {use_simulate()});
    }
    exact_.monitor().report("adding wolves", wolves, 0);
    return plain_.with_one_more_wolf(rules);
  }

  void make_exact(std::vector<int> numbers) {
    std::erase_if(numbers,
                  [&](int wolves) { return chances_[wolves - 1].lower() == chances_[wolves - 1].upper(); });
    std::vector<Rules> games;
    for (const int wolves : numbers) games.push_back(with(wolves));
    const Answers answers = solve_all(std::move(games), exact_);
    for (std::size_t game = 0; game < numbers.size(); ++game) {
      const std::vector<Value> odds = answers(game).outcomes;
      chances_[numbers[game] - 1] = (1 + odds[wolves_win].exact() - odds[village_wins].exact()) / 2;
    }
  }

  // The numbers of wolves that no other is known to beat, from the fewest up.
  std::vector<int> perhaps_fairest() const {
    Rational gap = 1;
    for (const Value& chance : chances_)
      gap = std::min(gap, std::max(half_ - chance.lower(), chance.upper() - half_));
    std::vector<int> numbers;
    for (int wolves = 1; wolves <= std::ssize(chances_); ++wolves) {
      const Value& chance = chances_[wolves - 1];
      if (chance.upper() >= half_ - gap && chance.lower() <= half_ + gap) numbers.push_back(wolves);
    }
    return numbers;
  }

  Rules rules_;
  Keep keep_;
  Query exact_;
  Rational half_ = ratio(1, 2);
  PlainBounds plain_;
  std::vector<Value> chances_;  // of 1, 2, 3... wolves
};

}  // namespace

Rules balanced(const Rules& rules, Keep keep, const Query& query) {
  try {
    return BalanceSearch(rules, keep, query).run();
  } catch (LimitError& error) {
    error.append(message(", with {wolves} in place of {balance}"));
    throw;
  }
}

}  // namespace oddsmith::werewolf
