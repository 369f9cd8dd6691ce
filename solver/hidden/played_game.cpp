// With both plans fixed, all the choices amount to one draw of an ending. That is a game of chance alone, and
// goes to the ordinary engine.
#include "solver/hidden/played_game.hpp"

#include "solver/dp/alternatives.hpp"
#include "solver/dp/evaluation.hpp"
#include "solver/dp/payoff_ranges.hpp"
#include "solver/game/explore.hpp"
#include "solver/hidden/best_reply.hpp"

namespace oddsmith::hidden {
namespace {

// State 0 is the draw, and the others are those of the graph that it can lead to.
class PlayedGame final : public Explorable, public StateSpace {
 public:
  PlayedGame(const Graph& graph, const StateSpace& space, const std::vector<Ending>& endings,
             std::vector<Weight> weights)
      : graph_(graph), space_(space), endings_(endings), weights_(std::move(weights)) {}

  std::size_t size() const override { return 1 + states_.size(); }

  void describe(StateId id, Graph& played) override {
    if (id == 0) {
      for (std::size_t e = 0; e < endings_.size(); ++e) {
        if (!weights_[e].is_zero())
          played.add_edge(number(endings_[e].state), weights_[e], endings_[e].measures);
      }
      return played.set(id, Kind::chance);
    }
    const StateId state = states_[id - 1];
    if (graph_.kind(state) == Kind::terminal) return played.set(id, graph_.terminal(state));
    for (const Edge edge : graph_.edges(state))
      played.add_edge(number(edge.target), graph_.weight(edge), graph_.measures(edge));
    played.set(id, Kind::chance);
  }

  std::string name(StateId id) const override {
    return space_.name(id == 0 ? graph_.roots().front() : states_[id - 1]);
  }

 private:
  StateId number(StateId state) { return 1 + states_.number(state); }

  const Graph& graph_;
  const StateSpace& space_;
  const std::vector<Ending>& endings_;
  std::vector<Weight> weights_;
  Numbering<StateId> states_;
};

std::vector<Weight> ending_weights(const SequenceForm& form, const std::vector<Integer>& maximizers_plan,
                                   const std::vector<Integer>& minimizers_plan, Monitor monitor) {
  std::vector<Integer> sums(form.endings.size());
  for (Sequence sequence = 0; sequence < maximizers_plan.size(); ++sequence) {
    if (maximizers_plan[sequence].is_zero()) continue;
    monitor.poll();
    for (const Leaf leaf : form.players.maximizer.leaves(sequence))
      add_product(sums[leaf.ending], maximizers_plan[sequence], minimizers_plan[leaf.opponents]);
  }
  std::vector<Rational> proportions;
  proportions.reserve(sums.size());
  for (std::size_t e = 0; e < sums.size(); ++e) proportions.push_back(form.endings[e].chance * sums[e]);
  return weights_of(proportions);
}

}  // namespace

Answer play_out(const Graph& graph, const StateSpace& space, const SequenceForm& form,
                const std::vector<Integer>& maximizers_plan, const std::vector<Integer>& minimizers_plan,
                const Schema& schema, const Query& query) {
  PlayedGame game(graph, space, form.endings,
                  ending_weights(form, maximizers_plan, minimizers_plan, query.monitor()));
  // The game itself was within the limit.
  const Graph played = explore(game, {0}, {.max_states = most_states_ever}, {.stop = &query.stop});
  Answer answer = Evaluation(played, game, schema, query).answer(0);
  answer.depends_on_strategies = depends_on_strategies(graph, answer);
  if (query.joint && graph.has_decisions()) {
    answer.joint.payoffs = payoff_ranges(graph, space, schema, objective_of(schema, query));
    answer.joint.other_optima = true;
  }
  return answer;
}

}  // namespace oddsmith::hidden
