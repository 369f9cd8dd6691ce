#include "models/risk/risk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "models/risk/attrition.hpp"
#include "models/risk/full_dice.hpp"
#include "models/risk/optimal_defence.hpp"
#include "models/risk/simulator.hpp"
#include "models/risk/size.hpp"
#include "solver/dp/shared_work.hpp"
#include "solver/dp/solution.hpp"

namespace oddsmith::risk {
namespace {

int dice_to_throw(const Solution<RollGame>& solution, RollGame::State state, int seen) {
  state.stage.seen = seen;
  return static_cast<int>(solution.move(state)) + 1;
}

int dice_to_throw(const Solution<DefendedBattle>& solution, Front front, int seen) {
  front.stage.seen = seen;
  const std::optional<std::uint32_t> settled = solution.game().settled_move(front);
  return static_cast<int>(settled ? *settled : solution.move(front)) + 1;
}

template <class G>
void add_opening_defence(Answer& answer, const Solution<G>& solution, const typename G::State& start) {
  const std::vector<DefenceOptions::Case>& cases = solution.game().options(start).cases;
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

Value at_most_one(const Value& chance) { return chance.upper() <= 1 ? chance : Value(chance.lower(), 1); }

// Merges the outcomes of a game that lists them by territory. To end in one is to have taken those before it.
BattleAnswer with_territories_taken(Answer by_territory, std::size_t territories) {
  BattleAnswer answer{std::move(by_territory)};
  const std::size_t kinds = answer.outcomes.size() / territories;
  std::vector<Value> merged(kinds);
  answer.taken.resize(territories);
  for (std::size_t territory = territories; territory-- > 0;) {
    for (std::size_t kind = 0; kind < kinds; ++kind) {
      merged[kind] = at_most_one(merged[kind] + answer.outcomes[territory * kinds + kind]);
      if (territory == 0) continue;
      answer.taken[territory - 1] = at_most_one(answer.taken[territory - 1] + merged[kind]);
    }
  }
  answer.taken.back() = merged[attacker_wins];
  answer.outcomes = std::move(merged);
  answer.schema.outcomes.resize(kinds);
  for (JointDistribution::Result& result : answer.joint.results) result.outcome %= static_cast<int>(kinds);
  answer.joint.payoffs.clear();  // a battle reports no payoff
  return answer;
}

template <class G>
Answers solve_on(G game, const std::vector<Battle>& battles, const Query& query) {
  std::vector<Front> starts;
  for (const Battle& battle : battles) starts.push_back(game.start_of(battle));
  auto solution = std::make_shared<Solution<G>>(std::move(game), query, starts);
  return [solution, &battles, starts](std::size_t i) {
    Answer answer = with_armies_left(solution->answer(i), battles[i]);
    if constexpr (std::same_as<G, DefendedBattle>) {
      if (!solution->game().outcome(starts[i])) add_opening_defence(answer, *solution, starts[i]);
    }
    return answer;
  };
}

Answers solve_on_one_memo(const std::vector<Battle>& battles, const Query& query, Outcomes outcomes) {
  if (battles.front().exchange.defence == Defence::optimal)
    return solve_on(DefendedBattle(battles, outcomes, query.monitor()), battles, query);
  if (!battles.front().rounds) {
    GriddedBattle gridded(battles, outcomes);
    if (gridded.index_size() / 4 <= query.limits.max_states)
      return solve_on(std::move(gridded), battles, query);
  }
  return solve_on(BattleGame(battles.front(), outcomes), battles, query);
}

// Attrition is exact, so for bounds it serves only where the closed form saves more than long numbers cost.
bool suits_attrition(const Battle& battle, const Size& size, const Query& query) {
  constexpr double armies_per_state = 3'000;  // whose exact numbers take as long as a state with bounds
  if (!throws_alike(battle.exchange) || size.armies > max_exact_armies) return false;
  return query.arithmetic != Arithmetic::bounds ||
         size.states > static_cast<double>(query.limits.max_states) ||
         size.states_after_opening * size.armies <= armies_per_state * size.states;
}

// One memo serves a dense table best. A few large battles are cheaper one by one, by the closed form.
bool is_cheaper_one_by_one(const std::vector<Battle>& battles, const Query& query) {
  constexpr double opening_cost = 8;  // of each army, in states of the memo
  double shared = 0;
  double separate = 0;
  for (const Battle& battle : battles) {
    const Size size = size_of(battle);
    if (!throws_alike(battle.exchange) || size.armies > max_exact_armies) return false;
    shared = std::max(shared, size.states);
    separate += opening_cost * size.armies + size.states_after_opening;
  }
  return separate < shared || query.distributions || query.joint ||
         shared > static_cast<double>(query.limits.max_states) / 4;
}

Answer solve_alone(const Battle& battle, const Query& query, Outcomes outcomes) {
  const BattleGame game(battle, outcomes);
  Size size = size_of(battle);
  if (!PowerStretch::suits(game)) size.states_after_opening = size.states;
  const bool by_attrition = suits_attrition(battle, size, query);
  require_feasible(battle, by_attrition ? size.states_after_opening : size.states, query);
  return by_attrition ? with_armies_left(solve_by_attrition(game, query), battle)
                      : solve_on_one_memo({battle}, query, outcomes)(0);
}

Answers solve_families(std::vector<Battle> battles, const Query& query, Outcomes outcomes) {
  for (const Battle& battle : battles) {
    const Size size = size_of(checked(battle));
    require_feasible(battle, suits_attrition(battle, size, query) ? size.states_after_opening : size.states,
                     query);
  }
  const auto family = [](const Battle& battle) {
    return std::tuple(battle.exchange, std::vector(battle.defenders.begin() + 1, battle.defenders.end()),
                      battle.territories, battle.counting, battle.retreat_at, battle.rounds.has_value());
  };
  return share_work(
      std::move(battles), family, [query, outcomes](const std::vector<Battle>& members) -> Answers {
        // A shared memo carries every outcome through every state, where a single battle carries one number.
        const bool has_more_outcomes =
            outcomes == Outcomes::by_territory && members.front().defenders.size() > members.size();
        if (!has_more_outcomes && !is_cheaper_one_by_one(members, query))
          return solve_on_one_memo(members, query, outcomes);
        return
            [&members, query, outcomes](std::size_t i) { return solve_alone(members[i], query, outcomes); };
      });
}

}  // namespace

Answer solve(const Exchange& exchange, const Query& query) {
  Solution solution(RollGame(exchange), query);
  Answer answer = solution.answer();
  if (exchange.defence == Defence::optimal) add_opening_defence(answer, solution, RollGame::start());
  return answer;
}

BattleAnswer solve(const Battle& battle, const Query& query) {
  if (!query.given.empty() && battle.defenders.size() > 1) return solve_chains({battle}, query)(0);
  return with_territories_taken(solve_alone(battle, query, Outcomes::by_territory), battle.defenders.size());
}

Answers solve_all(std::vector<Battle> battles, const Query& query) {
  return solve_families(std::move(battles), query, Outcomes::merged);
}

std::function<BattleAnswer(std::size_t)> solve_chains(std::vector<Battle> battles, const Query& query) {
  const auto is_chain = [](const Battle& battle) { return battle.defenders.size() > 1; };
  if (!query.given.empty() && std::ranges::any_of(battles, is_chain)) {
    // The outcome that is given must be one, and not one for each territory.
    const Query unconditional{.arithmetic = query.arithmetic, .limits = query.limits, .stop = query.stop};
    return
        [answers = solve_all(battles, query), chains = solve_chains(battles, unconditional)](std::size_t i) {
          return BattleAnswer{answers(i), chains(i).taken};
        };
  }
  std::vector<std::size_t> lengths;
  for (const Battle& battle : battles) lengths.push_back(battle.defenders.size());
  return [lengths, answers = solve_families(std::move(battles), query, Outcomes::by_territory)](
             std::size_t i) { return with_territories_taken(answers(i), lengths[i]); };
}

Simulator simulator(const Exchange& exchange, const Query& query) {
  if (exchange.defence != Defence::optimal) return play_exchanges(checked(exchange), nullptr);
  const auto solution = std::make_shared<const Solution<RollGame>>(RollGame(exchange), query);
  return play_exchanges(checked(exchange), [solution](const Board& /*board*/, const std::vector<int>& dice) {
    return dice_to_throw(*solution, {}, solution->game().options({}).case_of(dice));
  });
}

Simulator simulator(const Battle& battle, const Query& query) {
  if (battle.exchange.defence != Defence::optimal) return play_battles(checked(battle), nullptr);
  const Size size = size_of(checked(battle));
  require_states(size.states, query.limits,
                 message("simulate a fixed {defence}: the optimal one must be solved first"));
  const auto solution = std::make_shared<const Solution<DefendedBattle>>(
      DefendedBattle({&battle, 1}, Outcomes::merged, query.monitor()), query);
  return play_battles(checked(battle), [solution](const Board& board, const std::vector<int>& dice) {
    const Front front{board.attackers, board.defenders, board.territory, Front::unlimited};
    return dice_to_throw(*solution, front, solution->game().options(front).case_of(dice));
  });
}

}  // namespace oddsmith::risk
