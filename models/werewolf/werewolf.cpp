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

// The rules of a game that has all the states of a family's. Only the plain game needs that much room.
Rules widest_of(const std::vector<Rules>& games) {
  Rules widest = games.front();
  if (!is_plain(widest)) return widest;
  int villagers = 0;
  for (const Rules& rules : games) {
    widest.wolves = std::max(widest.wolves, rules.wolves);
    villagers = std::max(villagers, rules.players - rules.wolves);
  }
  widest.players = villagers + widest.wolves;
  return widest;
}

template <class G>
Answers solve_as(const std::vector<Rules>& games, const Query& query) {
  G game(widest_of(games));
  std::vector<typename G::State> starts;
  starts.reserve(games.size());
  for (const Rules& rules : games) starts.push_back(game.start_of(rules));
  auto solution = std::make_shared<Solution<G>>(std::move(game), query, starts);
  return [solution](std::size_t member) { return solution->answer(member); };
}

// The solver lists this outcome for any game with cycles, but here it cannot happen. A wolf whom the seer
// finds is lynched, and the doctor cannot be sure to guard anyone else.
Answer without_endless_play(Answer answer) {
  if (answer.schema.outcomes.back() != never_ends) return answer;
  answer.schema.outcomes.pop_back();
  answer.outcomes.pop_back();
  if (!answer.joint.payoffs.empty()) answer.joint.payoffs.pop_back();
  return answer;
}

Answers solve_on_one_memo(const std::vector<Rules>& games, const Query& query) {
  const Rules& rules = games.front();
  if (rules.allow_skip) return solve_as<SkippingGame>(games, query);
  if (is_plain(rules)) return solve_as<PlainGame>(games, query);
  if (!follows_script(rules)) return solve_as<BallotGame>(games, query);
  return [answers = solve_as<RoleGame>(games, query)](std::size_t game) {
    return without_endless_play(answers(game));
  };
}

// Each number of players has its own memo where one for all would be too large.
Answers solve_family(const std::vector<Rules>& games, const Query& query) {
  if (std::ranges::all_of(games, [&](const Rules& rules) { return rules.players == games[0].players; }))
    return solve_on_one_memo(games, query);
  const Rules widest = widest_of(games);
  const double indexed = is_plain(widest) ? 1.0 * widest.wolves * (widest.players - widest.wolves) : 0;
  try {
    if (indexed <= 8 * static_cast<double>(query.limits.max_states)) return solve_on_one_memo(games, query);
  } catch (const LimitError&) {
  }
  return share_work(
      games, [](const Rules& rules) { return rules.players; },
      [query](const std::vector<Rules>& members) { return solve_on_one_memo(members, query); });
}

// What games that share a memo have in common. With ballots, a smaller village has many states that a larger
// one lacks, and together they might pass the limit.
Rules family_of(Rules rules) {
  rules.wolves = 0;
  if (rules.vote != Vote::ballots) rules.players = 0;
  if (is_plain(rules)) rules.start = Phase::night;
  return rules;
}

}  // namespace

Answer solve(const Rules& rules, const Query& query) { return solve_all({rules}, query)(0); }

Answers solve_all(std::vector<Rules> games, const Query& query) {
  for (const Rules& rules : games) require_solvable_size(checked(rules), query);
  return share_work(std::move(games), family_of,
                    [query](const std::vector<Rules>& members) { return solve_family(members, query); });
}

Simulator simulator(const Rules& rules, const Query& query) {
  require_playable_size(checked(rules));
  if (!rules.allow_skip) return table_play(rules);
  require_solvable_size(rules, query);
  const auto solution = std::make_shared<const Solution<SkippingGame>>(SkippingGame(rules), query);
  return table_play(rules, [solution](int villagers, int wolves) {
    return solution->move({{villagers, wolves}}) == SkippingGame::skip;
  });
}

}  // namespace oddsmith::werewolf
