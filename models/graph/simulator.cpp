#include <fmt/format.h>

#include <algorithm>

#include "models/graph/game.hpp"
#include "models/graph/graph.hpp"
#include "models/graph/hidden_game.hpp"
#include "solver/dp/cycles/component.hpp"
#include "solver/dp/solution.hpp"
#include "solver/error.hpp"

namespace oddsmith::graph {
namespace {

// The graph once the players' strategies are fixed: from each state, the next ones and their weights.
struct Board {
  using State = Place;

  std::shared_ptr<const Rules> rules;
  std::vector<std::vector<Place>> next;
  std::vector<std::vector<Weight>> weights;

  static Schema schema() { return {}; }
  Place start() const { return rules->start; }

  Node<Place> node(Place place) const {
    if (next[place].empty()) return Terminal{};
    Chance<Place> chance;
    for (const Place successor : next[place]) chance.branches.push_back({1, successor});
    return chance;
  }

  void allow(Place place, std::size_t way, Weight weight) {
    next[place].push_back(rules->states[place].next[way]);
    weights[place].push_back(std::move(weight));
  }
};

Board board_of(const std::shared_ptr<const Rules>& rules, const Query& query) {
  const auto has_choice = [](const State& state) {
    return std::holds_alternative<Decision>(state.what) || std::holds_alternative<Duel>(state.what);
  };
  std::optional<Solution<GraphGame>> solution;
  if (std::ranges::any_of(rules->states, has_choice)) solution.emplace(GraphGame(rules), query);

  const std::size_t count = rules->states.size();
  Board board{rules, std::vector<std::vector<Place>>(count), std::vector<std::vector<Weight>>(count)};
  for (Place place = 0; place < count; ++place) {
    const State& state = rules->states[place];
    if (solution && !solution->states().find(place)) continue;
    if (const auto* draw = std::get_if<Draw>(&state.what)) {
      for (std::size_t way = 0; way < draw->weights.size(); ++way)
        board.allow(place, way, draw->weights[way]);
    } else if (const auto* duel = std::get_if<Duel>(&state.what)) {
      const MixedPlay& play = solution->play(place);
      for (const WeightedMove& row : play.row) {
        for (const WeightedMove& column : play.column) {
          board.allow(place, row.move * duel->columns.size() + column.move, row.weight * column.weight);
        }
      }
    } else if (std::holds_alternative<Decision>(state.what)) {
      board.allow(place, solution->move(place), 1);
    }
  }
  return board;
}

// The states on cycles that play cannot leave.
std::vector<bool> traps_of(const Board& board, const Query& query) {
  StatesOf<Board> states(board);
  const Graph graph = explore(states, {states.number(board.start())}, query.limits);
  std::vector<bool> trapped(board.next.size());
  for (const Cycle& cycle : graph.cycles()) {
    if (!Component(graph, cycle).is_closed()) continue;
    for (const StateId state : cycle) trapped[states.state(state)] = true;
  }
  return trapped;
}

class Walk {
 public:
  Walk(Board board, const Query& query)
      : rules_(board.rules),
        objective_(objective_of(rules_->schema, query)),
        trapped_(traps_of(board, query)),
        next_(std::move(board.next)) {
    for (const std::vector<Weight>& weights : board.weights) {
      lotteries_.push_back(weights.size() > 1 ? std::optional(Lottery(weights)) : std::nullopt);
    }
  }

  Trial play(Random& random) const {
    Measures counted(rules_->schema.measures.size());
    Place place = rules_->start;
    for (std::uint64_t step = 0; step < max_steps; ++step) {
      if (trapped_[place])
        return {static_cast<int>(rules_->schema.outcomes.size()) - 1, counted, paid(0, counted)};
      const State& state = rules_->states[place];
      for (std::size_t m = 0; m < state.measures.size(); ++m) counted[m] += state.measures[m];
      if (const auto* ending = std::get_if<Ending>(&state.what))
        return {ending->outcome, counted, paid(to_double(ending->payoff), counted)};
      place = next_[place][lotteries_[place] ? lotteries_[place]->draw(random) : 0];
    }
    throw LimitError(fmt::format(
        "a simulated play went past the limit of {} steps; the exact answer has no such limit", max_steps));
  }

 private:
  double paid(double payoff, const Measures& counted) const {
    return objective_ ? payoff + static_cast<double>(counted[*objective_]) : payoff;
  }

  std::shared_ptr<const Rules> rules_;
  std::optional<std::size_t> objective_;
  std::vector<bool> trapped_;
  std::vector<std::vector<Place>> next_;
  std::vector<std::optional<Lottery>> lotteries_;
};

}  // namespace

Simulator simulator(const std::shared_ptr<const Rules>& rules, const Query& query) {
  if (hides_information(*rules)) return hidden_simulator(rules, query);
  return [walk = std::make_shared<const Walk>(board_of(rules, query), query)](Random& random) {
    return walk->play(random);
  };
}

}  // namespace oddsmith::graph
