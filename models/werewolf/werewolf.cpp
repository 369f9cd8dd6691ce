#include "models/werewolf/werewolf.hpp"

#include "models/werewolf/ballot_game.hpp"
#include "models/werewolf/role_game.hpp"
#include "models/werewolf/simulator.hpp"
#include "models/werewolf/size.hpp"
#include "models/werewolf/skipping_game.hpp"
#include "solver/dp/shared_work.hpp"
#include "solver/dp/solution.hpp"

namespace oddsmith::werewolf {
namespace {

template <class Plain>
Answers solve_on_one_memo(const std::vector<Rules>& games, const Query& query) {
  std::vector<typename Plain::State> starts;
  starts.reserve(games.size());
  for (const Rules& rules : games) starts.push_back(Plain(rules).start());
  auto solution = std::make_shared<Solution<Plain>>(Plain(games.front()), query, starts);
  return [solution](std::size_t game) { return solution->answer(game); };
}

Answers solve_family(const std::vector<Rules>& games, const Query& query) {
  if (games.front().allow_skip) return solve_on_one_memo<SkippingGame>(games, query);
  if (is_plain(games.front())) return solve_on_one_memo<PlainGame>(games, query);
  return [games, query](std::size_t game) {
    const Rules& rules = games[game];
    return rules.roles.count() > 0 ? oddsmith::solve(RoleGame(rules), query)
                                   : oddsmith::solve(BallotGame(rules), query);
  };
}

}  // namespace

Answer solve(const Rules& rules, const Query& query) { return solve_all({rules}, query)(0); }

Answers solve_all(std::vector<Rules> games, const Query& query) {
  for (const Rules& rules : games) require_solvable_size(checked(rules), query.limits);
  const auto family = [](const Rules& rules) {
    return std::tuple(is_plain(rules), rules.allow_skip, rules.win, rules.vote, rules.catch_chance);
  };
  return share_work(std::move(games), family,
                    [query](const std::vector<Rules>& members) { return solve_family(members, query); });
}

Simulator simulator(const Rules& rules, const Query& query) {
  require_playable_size(checked(rules));
  if (!rules.allow_skip) return table_play(rules);
  require_solvable_size(rules, query.limits);
  const auto solution = std::make_shared<const Solution<SkippingGame>>(SkippingGame(rules), query);
  return table_play(rules, [solution](int villagers, int wolves) {
    return solution->move({{villagers, wolves, Phase::day}}) == SkippingGame::skip;
  });
}

// More wolves win more often, so the search ends with the first number that wins half the time. Plain games
// are tried in growing batches, which share their work.
Rules balanced(Rules rules, Keep keep, const Query& query) {
  const Query exactly{.limits = query.limits, .progress = query.progress};
  const int villagers = rules.players - rules.wolves;
  const int most = keep == Keep::villagers ? INT32_MAX - villagers
                                           : std::max(1, rules.players - std::max(1, rules.roles.count()));
  const auto with_wolves = [&](int wolves) {
    Rules game = rules;
    game.wolves = wolves;
    if (keep == Keep::villagers) game.players = villagers + wolves;
    return game;
  };
  int fairest = 1;
  Rational least_gap = 1;
  for (int wolves = 1; wolves <= most;) {
    const int last = is_plain(rules) ? std::min(most, wolves + wolves / 2) : wolves;
    std::vector<Rules> batch;
    for (int tried = wolves; tried <= last; ++tried) batch.push_back(with_wolves(tried));
    const Answers answers = solve_all(std::move(batch), exactly);
    for (std::size_t game = 0; wolves <= last; ++game, ++wolves) {
      const Rational excess = answers(game).outcomes[wolves_win].lower() - ratio(1, 2);
      if (abs(excess) < least_gap) std::tie(fairest, least_gap) = std::pair(wolves, abs(excess));
      if (excess >= 0) return with_wolves(fairest);
    }
  }
  return with_wolves(fairest);
}

}  // namespace oddsmith::werewolf
