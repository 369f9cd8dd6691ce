#include "models/graph/hidden_game.hpp"

#include <algorithm>

#include "models/graph/game.hpp"
#include "solver/game/explore.hpp"
#include "solver/hidden/equilibrium.hpp"
#include "solver/stats/agent.hpp"

namespace oddsmith::graph {
namespace {

// Views and moves are the same where their names are.
class NamedViews final : public hidden::Views {
 public:
  explicit NamedViews(const std::shared_ptr<const Rules>& rules) : rules_(rules), states_(GraphGame(rules)) {}

  hidden::Equilibrium solve(const Query& query) {
    const Graph graph = explore(states_, {states_.number(rules_->start)}, query.limits, query.monitor());
    return find_equilibrium(graph, states_, *this, rules_->schema, query);
  }

  std::optional<hidden::Sight> sight_at(const State& state, Player player) {
    if (state.sees.empty()) return std::nullopt;
    const auto* duel = std::get_if<Duel>(&state.what);
    const bool is_column = duel != nullptr && player == Player::minimizer;
    hidden::Sight sight{words_.number(state.sees.at(is_column ? 1 : 0))};
    const std::vector<std::string>& own = duel != nullptr ? duel->rows : std::get<Decision>(state.what).moves;
    for (const std::string& move : is_column ? duel->columns : own)
      sight.moves.push_back(words_.number(move));
    return sight;
  }

  std::optional<hidden::Sight> sight(StateId state, Player player) override {
    return sight_at(rules_->states[states_.state(state)], player);
  }
  std::string view_name(hidden::ViewId view) const override { return words_[view]; }
  std::string move_name(hidden::MoveId move) const override { return words_[move]; }
  bool views_name_sets() const override { return rules_->views_name_sets; }

 private:
  std::shared_ptr<const Rules> rules_;
  StatesOf<GraphGame> states_;
  Numbering<std::string> words_;
};

class HiddenWalk {
 public:
  HiddenWalk(const std::shared_ptr<const Rules>& rules, NamedViews& views, hidden::Equilibrium strategies)
      : rules_(rules),
        objective_(objective_of(strategies.answer.schema, {})),
        maximizer_(std::move(strategies.maximizer)),
        minimizer_(std::move(strategies.minimizer)) {
    for (const State& state : rules->states) {
      const auto* draw = std::get_if<Draw>(&state.what);
      stops_.push_back({draw != nullptr ? std::optional(Lottery(draw->weights)) : std::nullopt,
                        views.sight_at(state, Player::maximizer), views.sight_at(state, Player::minimizer)});
    }
  }

  Trial play(Random& random) const {
    Measures counted(rules_->schema.measures.size());
    Agent::Memory maximizers;
    Agent::Memory minimizers;
    for (Place place = rules_->start;;) {
      const State& state = rules_->states[place];
      const Stop& stop = stops_[place];
      for (std::size_t m = 0; m < state.measures.size(); ++m) counted[m] += state.measures[m];
      if (const auto* ending = std::get_if<Ending>(&state.what))
        return {ending->outcome, counted,
                to_double(ending->payoff + (objective_ ? counted[*objective_] : 0))};
      const auto* decision = std::get_if<Decision>(&state.what);
      const auto moves = [&](Player player) {
        return !stop.lottery && (decision == nullptr || decision->player == player);
      };
      std::size_t way = stop.lottery ? stop.lottery->draw(random) : 0;
      if (moves(Player::maximizer)) way = position(maximizer_, maximizers, *stop.maximizers, random);
      if (moves(Player::minimizer))
        way =
            way * stop.minimizers->moves.size() + position(minimizer_, minimizers, *stop.minimizers, random);
      place = state.next[way];
    }
  }

 private:
  // What is needed to go on from one state.
  struct Stop {
    std::optional<Lottery> lottery;
    std::optional<hidden::Sight> maximizers;
    std::optional<hidden::Sight> minimizers;
  };

  static std::size_t position(const Agent& agent, Agent::Memory& memory, const hidden::Sight& sight,
                              Random& random) {
    return std::ranges::find(sight.moves, agent.move(memory, sight.view, random)) - sight.moves.begin();
  }

  std::shared_ptr<const Rules> rules_;
  std::optional<std::size_t> objective_;
  Agent maximizer_;
  Agent minimizer_;
  std::vector<Stop> stops_;
};

}  // namespace

bool hides_information(const Rules& rules) {
  const auto sees = [](const State& state) { return !state.sees.empty(); };
  const auto seeing = std::ranges::count_if(rules.states, sees);
  return seeing > 0 && seeing > std::ranges::count_if(unreachable(rules),
                                                      [&](Place place) { return sees(rules.states[place]); });
}

Answer solve_hidden(const std::shared_ptr<const Rules>& rules, const Query& query) {
  NamedViews views(rules);
  return named_answer(views.solve(query), views, query.limits);
}

Simulator hidden_simulator(const std::shared_ptr<const Rules>& rules, const Query& query) {
  NamedViews views(rules);
  return [walk = std::make_shared<const HiddenWalk>(rules, views, views.solve(query))](Random& random) {
    return walk->play(random);
  };
}

}  // namespace oddsmith::graph
