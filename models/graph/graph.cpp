#include "models/graph/graph.hpp"

#include "models/graph/game.hpp"
#include "models/graph/hidden_game.hpp"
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

}  // namespace

Answer solve(const std::shared_ptr<const Rules>& rules, const Query& query) {
  if (hides_information(*rules)) return solve_hidden(rules, query);
  Solution solution(GraphGame(rules), query);
  Answer answer = solution.answer();
  for (Place place = 0; place < rules->states.size(); ++place) {
    if (!solution.states().find(place)) continue;
    const State& state = rules->states[place];
    if (const auto* decision = std::get_if<Decision>(&state.what)) {
      answer.strategies.push_back(named(state, "", decision->moves, {{solution.move(place), 1}}));
    } else if (const auto* duel = std::get_if<Duel>(&state.what)) {
      answer.strategies.push_back(named(state, "row", duel->rows, solution.play(place).row));
      answer.strategies.push_back(named(state, "column", duel->columns, solution.play(place).column));
    }
  }
  return answer;
}

std::vector<Place> unreachable(const Rules& rules) {
  Numbering<Place> reached;
  reached.number(rules.start);
  for (std::uint32_t i = 0; i < reached.size(); ++i) {
    for (const Place next : rules.states[reached[i]].next) reached.number(next);
  }
  std::vector<Place> places;
  for (Place place = 0; place < rules.states.size(); ++place) {
    if (!reached.find(place)) places.push_back(place);
  }
  return places;
}

}  // namespace oddsmith::graph
