#include "models/werewolf/werewolf.hpp"

#include "models/werewolf/plain_game.hpp"
#include "solver/dp/shared_work.hpp"
#include "solver/dp/solution.hpp"

namespace oddsmith::werewolf {

Answer solve(const Rules& rules, const Query& query) { return solve_all({rules}, query)(0); }

Answers solve_all(std::vector<Rules> games, const Query& query) {
  for (const Rules& rules : games)
    require_states(1.0 * checked(rules).wolves * (rules.players - rules.wolves), query.limits);
  const auto family = [](const Rules& rules) {
    return std::tuple(rules.win, rules.vote, rules.catch_chance);
  };
  return share_work(std::move(games), family, [query](const std::vector<Rules>& members) -> Answers {
    std::vector<Village> starts;
    for (const Rules& rules : members) starts.push_back(PlainGame(rules).start());
    auto solution = std::make_shared<Solution<PlainGame>>(PlainGame(members.front()), query, starts);
    return [solution](std::size_t member) { return solution->answer(member); };
  });
}

}  // namespace oddsmith::werewolf
