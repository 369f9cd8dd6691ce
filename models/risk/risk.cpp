#include "models/risk/risk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "models/risk/full_dice.hpp"
#include "models/risk/simulator.hpp"
#include "models/risk/size.hpp"
#include "solver/dp/shared_work.hpp"
#include "solver/dp/solution.hpp"

namespace oddsmith::risk {
namespace {

template <class G>
int dice_to_throw(const Solution<G>& solution, typename G::State state, int seen) {
  state.stage.seen = seen;
  return static_cast<int>(solution.move(state)) + 1;
}

template <class G>
void add_opening_defence(Answer& answer, const Solution<G>& solution, const typename G::State& start) {
  const std::vector<Dilemma::Case>& cases = solution.game().dilemma(start).cases;
  for (auto seen = static_cast<int>(cases.size()); seen-- > 0;) {
    answer.strategies.push_back({fmt::to_string(fmt::join(cases[seen].sight, "-")),
                                 "",
                                 {{std::to_string(dice_to_throw(solution, start, seen)), 1}}});
  }
}

Answer with_armies_left(Answer answer, const Battle& battle) {
  add_remainder(answer, "attackers_left", battle.attackers, 0);
  add_remainder(answer, "defenders_left",
                std::accumulate(battle.defenders.begin(), battle.defenders.end(), std::int64_t{0}), 1);
  return answer;
}

template <class G>
Answers solve_on(G game, const std::vector<Battle>& battles, const Query& query) {
  std::vector<Front> starts;
  for (const Battle& battle : battles) starts.push_back(game.start_of(battle));
  auto solution = std::make_shared<Solution<G>>(std::move(game), query, starts);
  return [solution, &battles, starts](std::size_t i) {
    Answer answer = with_armies_left(solution->answer(i), battles[i]);
    if (battles[i].exchange.defence == Defence::optimal && !solution->game().outcome(starts[i])) {
      add_opening_defence(answer, *solution, starts[i]);
    }
    return answer;
  };
}

Answers solve_on_one_memo(const std::vector<Battle>& battles, const Query& query) {
  if (!battles.front().rounds) {
    GriddedBattle gridded(battles);
    if (gridded.index_size() / 4 <= query.limits.max_states)
      return solve_on(std::move(gridded), battles, query);
  }
  return solve_on(BattleGame(battles.front()), battles, query);
}

bool may_have_opening(const Battle& battle, const Size& size) {
  const Defence defence = battle.exchange.defence;
  return (defence == Defence::max || defence == Defence::one) && size.armies <= max_exact_armies;
}

// One memo serves a dense table best. A few large battles are cheaper one by one, by the closed form.
bool is_cheaper_one_by_one(const std::vector<Battle>& battles, const Query& query) {
  constexpr double opening_cost = 8;  // of each army, in states of the memo
  double shared = 0;
  double separate = 0;
  for (const Battle& battle : battles) {
    const Size size = size_of(battle);
    if (!may_have_opening(battle, size)) return false;
    shared = std::max(shared, size.states);
    separate += opening_cost * size.armies + size.states_after_opening;
  }
  return separate < shared || query.distributions || query.law ||
         shared > static_cast<double>(query.limits.max_states) / 4;
}

}  // namespace

Answer solve(const Exchange& exchange, const Query& query) {
  Solution solution(RollGame(exchange), query);
  Answer answer = solution.answer();
  if (exchange.defence == Defence::optimal) add_opening_defence(answer, solution, RollGame::start());
  return answer;
}

Answer solve(const Battle& battle, const Query& query) {
  const BattleGame game(battle);
  const Size size = size_of(battle);
  if (may_have_opening(battle, size)) {
    require_feasible(battle, size.states_after_opening, query);
    if (const auto opening = full_dice_opening(game))
      return with_armies_left(oddsmith::solve(game, *opening, query), battle);
  }
  require_feasible(battle, size.states, query);
  return solve_on_one_memo({battle}, query)(0);
}

Answers solve_all(std::vector<Battle> battles, const Query& query) {
  for (const Battle& battle : battles) {
    const Size size = size_of(checked(battle));
    require_feasible(battle, may_have_opening(battle, size) ? size.states_after_opening : size.states, query);
  }
  const auto family = [](const Battle& battle) {
    return std::tuple(battle.exchange, std::vector(battle.defenders.begin() + 1, battle.defenders.end()),
                      battle.counting, battle.retreat_at, battle.rounds.has_value());
  };
  return share_work(std::move(battles), family, [query](const std::vector<Battle>& members) -> Answers {
    if (!is_cheaper_one_by_one(members, query)) return solve_on_one_memo(members, query);
    return [&members, query](std::size_t i) { return solve(members[i], query); };
  });
}

Simulator simulator(const Exchange& exchange, const Query& query) {
  if (exchange.defence != Defence::optimal) return play_exchanges(checked(exchange), nullptr);
  const auto solution = std::make_shared<const Solution<RollGame>>(RollGame(exchange), query);
  return play_exchanges(checked(exchange), [solution](const Board& /*board*/, const std::vector<int>& dice) {
    return dice_to_throw(*solution, {}, solution->game().dilemma({}).case_of(dice));
  });
}

Simulator simulator(const Battle& battle, const Query& query) {
  if (battle.exchange.defence != Defence::optimal) return play_battles(checked(battle), nullptr);
  const Size size = size_of(checked(battle));
  require_states(size.states, query.limits,
                 message("simulate a fixed {defence}: the optimal one must be solved first"));
  const auto solution = std::make_shared<const Solution<BattleGame>>(BattleGame(battle), query);
  return play_battles(checked(battle), [solution](const Board& board, const std::vector<int>& dice) {
    const Front front{board.attackers, board.defenders, board.territory, Front::unlimited};
    return dice_to_throw(*solution, front, solution->game().dilemma(front).case_of(dice));
  });
}

}  // namespace oddsmith::risk
