#include "solver/hidden/equilibrium.hpp"

#include <algorithm>

#include "solver/dp/aim.hpp"
#include "solver/dp/alternatives.hpp"
#include "solver/game/budget.hpp"
#include "solver/hidden/best_reply.hpp"
#include "solver/hidden/optimal_plans.hpp"
#include "solver/hidden/played_game.hpp"

namespace oddsmith::hidden {
namespace {

// The move in each set. The opponent is taken to slip now and then, so that every set can be reached.
std::vector<Sequence> detours_of(const SequenceForm& form, Player player,
                                 const std::vector<Integer>& opponents_plan) {
  std::vector<double> slips{1e-7};
  for (const Set& set : form.players[opponent_of(player)].sets)
    slips.resize(set.end, slips[set.parent] / (set.end - set.first));
  for (Sequence sequence = 0; sequence < slips.size(); ++sequence)
    slips[sequence] += to_double(ratio(opponents_plan[sequence], opponents_plan[0]));
  std::vector<double> payoffs;
  for (const Rational& payoff : form.payoffs) payoffs.push_back(to_double(payoff));
  return best_reply(form, player, payoffs, slips).moves;
}

Behaviour behaviour_of(const SequenceForm& form, Player player, const std::vector<Integer>& plan,
                       const std::vector<Sequence>& detours, Monitor monitor) {
  std::vector<Set> reached;
  std::ranges::copy_if(form.players[player].sets, std::back_inserter(reached),
                       [&](const Set& set) { return !detours.empty() || !plan[set.parent].is_zero(); });
  std::ranges::stable_sort(reached, {}, &Set::parent);

  Behaviour behaviour;
  std::vector<std::pair<Set, Behaviour::Memory>> waiting;
  const auto go_on_from = [&](Sequence sequence, Behaviour::Memory memory) {
    const auto next = std::ranges::equal_range(reached, sequence, {}, &Set::parent);
    for (auto set = next.end(); set != next.begin();) waiting.emplace_back(*--set, memory);
  };
  for (go_on_from(0, {}); !waiting.empty();) {
    monitor.poll();
    const auto [set, before] = waiting.back();
    waiting.pop_back();
    Behaviour::Decision decision{before, form.sights[set.sight]};
    for (Sequence move = set.first; move < set.end; ++move)
      decision.probabilities.push_back(plan[set.parent].is_zero()
                                           ? Rational(std::ranges::binary_search(detours, move) ? 1 : 0)
                                           : ratio(plan[move], plan[set.parent]));
    const std::uint32_t number = behaviour.add(std::move(decision));
    for (Sequence move = set.end; move-- > set.first;) go_on_from(move, {number, move - set.first});
  }
  return behaviour;
}

InformationSet named_set(const Behaviour& behaviour, Player player, std::uint32_t set, const Views& views) {
  const auto& [before, sight, probabilities] = behaviour.sets()[set];
  InformationSet named{player};
  for (const std::uint32_t item : views.views_name_sets() ? std::vector{sight.view} : behaviour.history(set))
    named.history.push_back(named.history.size() % 2 == 0 ? views.view_name(item) : views.move_name(item));
  for (std::size_t i = 0; i < sight.moves.size(); ++i)
    named.moves.emplace_back(views.move_name(sight.moves[i]), probabilities[i]);
  return named;
}

}  // namespace

StrategyPair find_equilibrium(const Graph& graph, const StateSpace& space, Views& views, const Schema& schema,
                              const Query& query, bool with_detours) {
  if (!has_aim(graph, schema, query.objective)) require_idle_decisions(graph, space);
  const SequenceForm form = sequence_form(graph, space, views, query, objective_of(schema, query));
  const auto [maximizer, minimizer] = optimal_plans(form, query, work_limits(query));
  const auto behaviour = [&](Player player, const std::vector<Integer>& own,
                             const std::vector<Integer>& other) {
    return behaviour_of(form, player, own,
                        with_detours ? detours_of(form, player, other) : std::vector<Sequence>(),
                        query.monitor());
  };
  StrategyPair found{play_out(graph, space, form, maximizer.plan, minimizer.plan, schema, query),
                     behaviour(Player::maximizer, maximizer.plan, minimizer.plan),
                     behaviour(Player::minimizer, minimizer.plan, maximizer.plan)};
  if (found.answer.schema.has_payoff) {
    const Value value =
        maximizer.payoff == minimizer.payoff ? maximizer.payoff : Value(maximizer.payoff, minimizer.payoff);
    found.answer.payoff = query.arithmetic == Arithmetic::bounds ? value.as_bounds() : value;
    if (!value.is_exact()) allow_for_better_play(graph, value, found.answer);
  }
  return found;
}

Answer named_answer(const StrategyPair& pair, const Views& views, const Limits& limits) {
  Answer answer = pair.answer;
  std::size_t bytes = 0;
  for (const Player player : both_players) {
    for (std::uint32_t set = 0; set < pair.of(player).sets().size(); ++set) {
      answer.information_sets.push_back(named_set(pair.of(player), player, set, views));
      for (const std::string& item : answer.information_sets.back().history)
        bytes += sizeof(std::string) + item.size();
      if (bytes <= limits.max_bytes) continue;
      throw LimitError(
          message("the players' histories need more than the limit of {} MiB", limits.max_bytes >> 20),
          {message("raise {max-memory}"), "make the game shorter"});
    }
  }
  return answer;
}

}  // namespace oddsmith::hidden
