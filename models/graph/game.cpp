#include "models/graph/game.hpp"

namespace oddsmith::graph {

Node<Place> GraphGame::node(Place place) const {
  const graph::State& state = rules_->states[place];
  const Measures measures(state.measures.begin(), state.measures.end());
  if (const auto* ending = std::get_if<Ending>(&state.what))
    return Terminal{ending->outcome, ending->payoff, measures};
  if (const auto* duel = std::get_if<Duel>(&state.what)) {
    return Simultaneous{static_cast<std::uint32_t>(duel->rows.size()),
                        static_cast<std::uint32_t>(duel->columns.size()), measures};
  }
  if (const auto* decision = std::get_if<Decision>(&state.what)) {
    Choice<Place> choice{decision->player};
    for (const Place next : state.next) choice.moves.push_back({next, measures});
    return choice;
  }
  Chance<Place> chance;
  for (std::size_t i = 0; i < state.next.size(); ++i) {
    chance.branches.push_back({std::get<Draw>(state.what).weights[i], state.next[i], measures});
  }
  return chance;
}

Place GraphGame::after(Place place, int row, int column) const {
  const graph::State& state = rules_->states[place];
  return state.next[row * std::get<Duel>(state.what).columns.size() + column];
}

}  // namespace oddsmith::graph
