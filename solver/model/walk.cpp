#include "solver/model/walk.hpp"

#include <algorithm>
#include <array>

#include "solver/dp/cycles/component.hpp"
#include "solver/dp/flat_chain.hpp"
#include "solver/error.hpp"
#include "solver/stats/agent.hpp"

namespace oddsmith {
namespace {

class Walk {
 public:
  explicit Walk(std::shared_ptr<SolvedModel> solved)
      : solved_(std::move(solved)),
        model_(solved_->model()),
        schema_(model_.schema()),
        objective_(objective_of(schema_, solved_->query())) {
    if (model_.hides_information()) {
      agents_ = {Agent(solved_->hidden_strategies().maximizer),
                 Agent(solved_->hidden_strategies().minimizer)};
    } else if (model_.graph().has_decisions()) {
      played_ = flatten(solved_->evaluation().played(), solved_->query());
    }
    for (StateId state = 0; state < graph().size(); ++state) stops_.push_back(stop_at(state));
    for (const StrongComponent& cycle : graph().cycles()) {
      if (!Component(graph(), cycle).is_closed()) continue;
      for (const StateId state : cycle) stops_[state].is_trap = true;
    }
  }

  Trial play(Random& random) const {
    Measures counted(schema_.measures.size());
    std::array<Agent::Memory, 2> memories;
    StateId state = graph().roots().front();
    for (std::uint64_t step = 0; step < max_steps; ++step) {
      const Stop& stop = stops_[state];
      if (stop.is_trap) return ended({static_cast<int>(schema_.outcomes.size()) - 1}, counted);
      const Kind kind = graph().kind(state);
      if (kind == Kind::terminal) return ended(graph().terminal(state), counted);
      const auto move = [&](std::size_t side) {
        const std::vector<hidden::MoveId>& moves = stop.sights.at(side).moves;
        const hidden::MoveId made = agents_[side].move(memories.at(side), stop.sights.at(side).view, random);
        return static_cast<std::size_t>(std::ranges::find(moves, made) - moves.begin());
      };
      if (kind == Kind::simultaneous) {
        add_to(counted, graph().simultaneous(state).measures);
        const auto row = static_cast<int>(move(0));
        std::vector<StateId> cells(move(1) + 1);
        model_.row(state, row, cells);
        state = cells.back();
        continue;
      }
      std::size_t way = stop.lottery ? stop.lottery->draw(random) : 0;
      if (kind != Kind::chance) way = move(kind == Kind::max_choice ? 0 : 1);
      const Edge edge = graph().edges(state)[way];
      add_to(counted, graph().measures(edge));
      state = edge.target;
    }
    throw LimitError(message(
        "a simulated play went past the limit of {} steps; the exact answer has no such limit", max_steps));
  }

 private:
  // What is needed to go on from one state.
  struct Stop {
    std::optional<Lottery> lottery;
    std::vector<hidden::Sight> sights;  // the maximizer's and the minimizer's
    bool is_trap = false;
  };

  const Graph& graph() const { return played_ ? *played_ : model_.graph(); }

  Stop stop_at(StateId state) const {
    Stop stop;
    const Kind kind = graph().kind(state);
    if (kind == Kind::chance && graph().edges(state).size() > 1) {
      std::vector<Weight> weights;
      for (const Edge edge : graph().edges(state)) weights.push_back(graph().weight(edge));
      stop.lottery.emplace(weights);
    } else if (kind != Kind::chance && kind != Kind::terminal) {
      stop.sights.resize(2);
      if (kind != Kind::min_choice) stop.sights[0] = model_.sight(state, Player::maximizer).value();
      if (kind != Kind::max_choice) stop.sights[1] = model_.sight(state, Player::minimizer).value();
    }
    return stop;
  }

  Trial ended(const Terminal& ending, Measures& counted) const {
    add_to(counted, ending.measures);
    const double gained = objective_ ? static_cast<double>(counted[*objective_]) : 0;
    return {ending.outcome, counted, to_double(ending.payoff) + gained};
  }

  std::shared_ptr<SolvedModel> solved_;
  Model& model_;
  Schema schema_;
  std::optional<std::size_t> objective_;
  std::vector<Agent> agents_;
  std::optional<Graph> played_;  // where everything is seen: with the strategies in place of the decisions
  std::vector<Stop> stops_;
};

}  // namespace

Simulator simulator(const std::shared_ptr<SolvedModel>& solved) {
  return [walk = std::make_shared<const Walk>(solved)](Random& random) { return walk->play(random); };
}

}  // namespace oddsmith
