#include "models/werewolf/decks.hpp"

#include <atomic>

#include "models/werewolf/size.hpp"
#include "models/werewolf/werewolf.hpp"
#include "solver/error.hpp"
#include "solver/parallel.hpp"

namespace oddsmith::werewolf {
namespace {

std::vector<Roles> subsets_of(const Roles& box) {
  std::vector<Roles> subsets{box};
  for (const RoleCard& card : role_cards) {
    for (std::size_t i = 0, known = subsets.size(); box.*card.dealt && i < known; ++i) {
      Roles without = subsets[i];
      without.*card.dealt = false;
      subsets.push_back(without);
    }
  }
  std::ranges::stable_sort(subsets, std::greater(), &Roles::count);
  return subsets;
}

// The decks with one set of roles, which share their work.
struct RoleSet {
  Roles roles;
  std::size_t first = 0;  // among all the decks
  int most_wolves = 0;
  Answers answers{};
};

RoleSet role_set(Rules rules, std::size_t first, const Query& query) {
  RoleSet set{rules.roles, first,
              std::clamp(rules.players - rules.roles.count(), 0, (rules.players - 1) / 2)};
  try {
    std::vector<Rules> games;
    for (rules.wolves = set.most_wolves; rules.wolves > 0; --rules.wolves) {
      if (games.empty()) require_solvable_size(checked(rules), query);
      games.push_back(rules);
    }
    set.answers = solve_all(std::move(games), query);
  } catch (const LimitError&) {
    std::vector<Message> ways_out{message("ask about fewer {players}")};
    if (rules.roles.count() > 0) ways_out.push_back(message("put fewer roles in the {box}"));
    throw LimitError(
        message("decks for {} players, with up to {} wolves, are past the limit for an exact answer",
                rules.players, set.most_wolves),
        ways_out);
  }
  return set;
}

void sort_by_fairness(std::vector<Deck>& decks) {
  // Last, the deck whose roles come first in role_cards.
  using Rank = std::tuple<Rational, int, int, std::vector<bool>, Deck*>;
  std::vector<Rank> ranks;
  for (Deck& deck : decks) {
    const std::vector<Value>& odds = deck.answer.outcomes;
    std::vector<bool> lacks;
    for (const RoleCard& card : role_cards) lacks.push_back(!(deck.roles.*card.dealt));
    ranks.emplace_back(abs(odds[wolves_win].exact() - odds[village_wins].exact()), deck.roles.count(),
                       deck.wolves, std::move(lacks), &deck);
  }
  std::ranges::sort(ranks);
  std::vector<Deck> sorted;
  for (const Rank& rank : ranks) sorted.push_back(std::move(*std::get<Deck*>(rank)));
  decks = std::move(sorted);
}

}  // namespace

std::vector<Deck> fairest_decks(const Rules& box, const Query& query) {
  if (box.players < 3)
    throw NoGameError(message("{players} must be at least 3, for the wolves to be fewer than half"));
  const Query exact{.arithmetic = Arithmetic::exact, .limits = query.limits, .stop = query.stop};
  std::vector<RoleSet> sets;
  std::size_t count = 0;
  Rules rules = box;
  for (const Roles& roles : subsets_of(box.roles)) {
    rules.roles = roles;
    count += sets.emplace_back(role_set(rules, count, exact)).most_wolves;
  }

  std::vector<Deck> decks(count);
  std::atomic<std::size_t> done = 0;
  query.monitor().report("trying decks", 0, count);
  in_parallel(sets.size(), [&](std::size_t task, std::size_t /*thread*/) {
    const RoleSet& set = sets[task];  // the largest come first
    for (int game = 0; game < set.most_wolves; ++game) {
      decks[set.first + game] = {set.most_wolves - game, set.roles, set.answers(game)};
      query.monitor().report("trying decks", ++done, count);
    }
  });
  sort_by_fairness(decks);
  return decks;
}

}  // namespace oddsmith::werewolf
