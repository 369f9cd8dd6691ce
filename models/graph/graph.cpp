#include "models/graph/graph.hpp"

#include "solver/game/explore.hpp"

namespace oddsmith::graph {
namespace {

struct ListedGame {
  using State = Place;

  std::shared_ptr<const Rules> rules;
  Variation asked;

  Schema schema() const {
    Schema schema = rules->schema;
    schema.objective = asked.objective;
    return schema;
  }
  Place start() const { return asked.start; }
  std::size_t index_size() const { return rules->states.size(); }
  static std::size_t index(Place place) { return place; }
  const std::string& name(Place place) const { return rules->states[place].name; }

  Node<Place> node(Place place) const {
    const graph::State& state = rules->states[place];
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
    chance.branches.reserve(state.next.size());
    for (std::size_t i = 0; i < state.next.size(); ++i)
      chance.branches.push_back({std::get<Draw>(state.what).weights[i], state.next[i], measures});
    return chance;
  }

  Place after(Place place, int row, int column) const {
    const graph::State& state = rules->states[place];
    return state.next[row * std::get<Duel>(state.what).columns.size() + column];
  }
};

// Of its player, or of the row and the column. There are none where nobody chooses.
std::vector<std::vector<std::string>> moves_in(const State& state) {
  if (const auto* decision = std::get_if<Decision>(&state.what)) return {decision->moves};
  if (const auto* duel = std::get_if<Duel>(&state.what)) return {duel->rows, duel->columns};
  return {};
}

std::vector<bool> reached_from_start(const Rules& rules) {
  std::vector<bool> reached(rules.states.size());
  reached[rules.start] = true;
  for (std::vector<Place> waiting{rules.start}; !waiting.empty();) {
    const State& state = rules.states[waiting.back()];
    waiting.pop_back();
    for (const Place next : state.next) {
      if (!reached[next]) waiting.push_back(next);
      reached[next] = true;
    }
  }
  return reached;
}

class ListedModel final : public Model {
 public:
  ListedModel(const ListedGame& game, const Query& query)
      : rules_(*game.rules), states_(game), graph_(explore_game(states_, query.limits, query.monitor())) {
    const std::vector<bool> reached = reached_from_start(rules_);
    for (Place place = 0; place < rules_.states.size(); ++place) {
      const State& state = rules_.states[place];
      const auto* ending = std::get_if<Ending>(&state.what);
      const bool is_explored = states_.find(place).has_value();
      has_payoffs_ |= (reached[place] || is_explored) && ending != nullptr && ending->payoff != 0;
      hides_information_ |= is_explored && !state.sees.empty();
    }
  }

  const Graph& graph() const override { return graph_; }
  Schema schema() const override { return states_.game().schema(); }
  bool has_payoffs() const override { return has_payoffs_; }
  bool hides_information() const override { return hides_information_; }

  std::vector<NamedDecision> named_decisions() const override {
    std::vector<NamedDecision> decisions;
    for (Place place = 0; graph_.has_decisions() && place < rules_.states.size(); ++place) {
      const std::optional<StateId> id = states_.find(place);
      std::vector<std::vector<std::string>> moves = moves_in(rules_.states[place]);
      if (id && !moves.empty()) decisions.push_back({*id, rules_.states[place].name, std::move(moves)});
    }
    return decisions;
  }

  std::string name(StateId id) const override { return states_.name(id); }
  void row(StateId id, int row, std::span<StateId> cells) const override { states_.row(id, row, cells); }
  void column(StateId id, int column, std::span<StateId> cells) const override {
    states_.column(id, column, cells);
  }

  std::optional<hidden::Sight> sight(StateId id, Player player) override {
    const State& state = rules_.states[states_.state(id)];
    if (state.sees.empty()) return std::nullopt;
    const std::vector<std::vector<std::string>> moves = moves_in(state);
    const std::size_t side = player == Player::minimizer ? moves.size() - 1 : 0;
    hidden::Sight sight{words_.number(state.sees.at(side))};
    for (const std::string& move : moves[side]) sight.moves.push_back(words_.number(move));
    return sight;
  }
  std::string view_name(hidden::ViewId view) const override { return words_[view]; }
  std::string move_name(hidden::MoveId move) const override { return words_[move]; }
  bool views_name_sets() const override { return rules_.views_name_sets; }

 private:
  const Rules& rules_;  // which the states' game keeps
  StatesOf<ListedGame> states_;
  Graph graph_;
  Numbering<std::string> words_;
  bool has_payoffs_ = false;
  bool hides_information_ = false;
};

}  // namespace

std::shared_ptr<Model> model_of(const std::shared_ptr<const Rules>& rules, const Variation& asked,
                                const Query& query) {
  return std::make_shared<ListedModel>(ListedGame{rules, asked}, query);
}

std::vector<Place> unreachable(const Rules& rules) {
  const std::vector<bool> reached = reached_from_start(rules);
  std::vector<Place> places;
  for (Place place = 0; place < rules.states.size(); ++place) {
    if (!reached[place]) places.push_back(place);
  }
  return places;
}

}  // namespace oddsmith::graph
