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
  for (const Rules& rules : games) require_solvable_size(checked(rules), query);
  const auto family = [](const Rules& rules) {
    return std::tuple(is_plain(rules), rules.allow_skip, rules.win, rules.vote, rules.catch_chance);
  };
  return share_work(std::move(games), family,
                    [query](const std::vector<Rules>& members) { return solve_family(members, query); });
}

Simulator simulator(const Rules& rules, const Query& query) {
  require_playable_size(checked(rules));
  if (!rules.allow_skip) return table_play(rules);
  require_solvable_size(rules, query);
  const auto solution = std::make_shared<const Solution<SkippingGame>>(SkippingGame(rules), query);
  return table_play(rules, [solution](int villagers, int wolves) {
    return solution->move({{villagers, wolves, Phase::day}}) == SkippingGame::skip;
  });
}

}  // namespace oddsmith::werewolf
