#include "models/graph/graph.hpp"

#include <set>

#include "models/graph/game.hpp"
#include "models/graph/hidden_game.hpp"
#include "models/graph/ranked_moves.hpp"
#include "solver/dp/solution.hpp"

namespace oddsmith::graph {
namespace {

Strategy named(const State& state, std::string player, const std::vector<std::string>& moves,
               const Mix& mix) {
  Strategy strategy{state.name, std::move(player)};
  strategy.moves.reserve(moves.size());
  for (Rational& probability : probabilities(mix, moves.size())) {
    strategy.moves.emplace_back(moves[strategy.moves.size()], std::move(probability));
  }
  return strategy;
}

std::vector<bool> reachable(const Rules& rules, std::vector<Place> waiting) {
  std::vector<bool> reached(rules.states.size());
  for (const Place place : waiting) reached[place] = true;
  while (!waiting.empty()) {
    const State& state = rules.states[waiting.back()];
    waiting.pop_back();
    for (const Place next : state.next) {
      if (!reached[next]) waiting.push_back(next);
      reached[next] = true;
    }
  }
  return reached;
}

}  // namespace

Answer solve(const std::shared_ptr<const Rules>& rules, const Query& query) {
  if (hides_information(*rules)) return solve_hidden(rules, query);
  Solution solution(GraphGame(rules), query);
  Answer answer = solution.answer();
  if (!solution.graph().has_decisions()) return answer;
  const std::vector<bool> reached = solution.evaluation().reached(0);
  for (Place place = 0; place < rules->states.size(); ++place) {
    const std::optional<StateId> id = solution.states().find(place);
    if (!id) continue;
    const std::size_t earlier = answer.strategies.size();
    const State& state = rules->states[place];
    if (const auto* decision = std::get_if<Decision>(&state.what)) {
      answer.strategies.push_back(named(state, "", decision->moves, {{solution.move(place), 1}}));
    } else if (const auto* duel = std::get_if<Duel>(&state.what)) {
      answer.strategies.push_back(named(state, "row", duel->rows, solution.play(place).row));
      answer.strategies.push_back(named(state, "column", duel->columns, solution.play(place).column));
    }
    for (Strategy& strategy : std::span(answer.strategies).subspan(earlier))
      strategy.is_reached = reached[*id];
  }
  if (const auto* decision = std::get_if<Decision>(&rules->states[rules->start].what))
    answer.moves = ranked_moves(solution.evaluation(), solution.graph(), decision->moves);
  return answer;
}

std::vector<Place> unreachable(const Rules& rules) {
  const std::vector<bool> reached = reachable(rules, {rules.start});
  std::vector<Place> places;
  for (Place place = 0; place < rules.states.size(); ++place) {
    if (!reached[place]) places.push_back(place);
  }
  return places;
}

std::optional<Place> aimless_choice(const Rules& rules) {
  const auto pays = [](const State& state) {
    return std::holds_alternative<Ending>(state.what) && std::get<Ending>(state.what).payoff != 0;
  };
  if (!rules.schema.objective.empty() || std::ranges::any_of(rules.states, pays)) return std::nullopt;
  const std::vector<bool> reached = reachable(rules, {rules.start});
  std::vector<Place> choices;
  for (Place place = 0; place < rules.states.size(); ++place) {
    const State& state = rules.states[place];
    const bool forks = std::ranges::adjacent_find(state.next, std::not_equal_to()) != state.next.end();
    if (reached[place] && forks && !std::holds_alternative<Draw>(state.what)) choices.push_back(place);
  }
  const std::vector<bool> after_a_choice = reachable(rules, choices);
  std::set<int> outcomes;
  for (Place place = 0; place < rules.states.size(); ++place) {
    const auto* ending = std::get_if<Ending>(&rules.states[place].what);
    if (after_a_choice[place] && ending != nullptr) outcomes.insert(ending->outcome);
  }
  return outcomes.size() > 1 ? std::optional(choices.front()) : std::nullopt;
}

bool has_idle_choices(const Rules& rules) {
  if (!rules.schema.objective.empty()) return false;
  const std::vector<bool> reached = reachable(rules, {rules.start});
  const Rational* payoff = nullptr;
  bool has_choice = false;
  for (Place place = 0; place < rules.states.size(); ++place) {
    if (!reached[place]) continue;
    const State& state = rules.states[place];
    if (const auto* ending = std::get_if<Ending>(&state.what)) {
      if (payoff != nullptr && *payoff != ending->payoff) return false;
      payoff = &ending->payoff;
    }
    has_choice = has_choice || (!std::holds_alternative<Draw>(state.what) && state.next.size() > 1);
  }
  return has_choice;
}

}  // namespace oddsmith::graph
