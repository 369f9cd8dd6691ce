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

template <class G>
Answers solve_on_one_memo(const std::vector<Rules>& games, const Query& query) {
  std::vector<typename G::State> starts;
  starts.reserve(games.size());
  for (const Rules& rules : games) starts.push_back(G(rules).start());
  auto solution = std::make_shared<Solution<G>>(G(games.front()), query, starts);
  return [solution](std::size_t game) { return solution->answer(game); };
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

Answers solve_family(const std::vector<Rules>& games, const Query& query) {
  const Rules& rules = games.front();
  if (rules.allow_skip) return solve_on_one_memo<SkippingGame>(games, query);
  if (is_plain(rules)) return solve_on_one_memo<PlainGame>(games, query);
  if (!follows_script(rules)) return solve_on_one_memo<BallotGame>(games, query);
  return [answers = solve_on_one_memo<RoleGame>(games, query)](std::size_t game) {
    return without_endless_play(answers(game));
  };
}

// What games that share a memo have in common. Beyond the plain rules, a smaller village has states that a
// larger one lacks, and together they might pass the limit.
Rules family_of(Rules rules) {
  rules.wolves = 0;
  if (!is_plain(rules)) return rules;
  rules.players = 0;
  rules.start = Phase::night;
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
    return solution->move({{villagers, wolves, Phase::day}}) == SkippingGame::skip;
  });
}

}  // namespace oddsmith::werewolf
