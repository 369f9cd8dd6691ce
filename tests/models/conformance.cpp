#include "tests/models/conformance.hpp"

#include "solver/dp/cycles/component.hpp"
#include "solver/dp/scoring.hpp"
#include "solver/stats/fit.hpp"
#include "tests/fit_summary.hpp"

namespace oddsmith {
namespace {

void expect_distributions_agree(const Answer& answer) {
  ASSERT_EQ(answer.distributions.size(), answer.schema.measures.size());
  for (std::size_t m = 0; m < answer.distributions.size(); ++m) {
    const Distribution& distribution = answer.distributions[m];
    Rational total = distribution.more.value_or(Value()).exact();
    Rational mean;
    for (const auto& [amount, probability] : distribution.values) {
      EXPECT_GT(probability.exact(), 0);
      total += probability.exact();
      mean += probability.exact() * amount;
    }
    EXPECT_EQ(total, 1) << answer.schema.measures[m];
    if (!distribution.more) {
      EXPECT_EQ(answer.means[m], Value(mean)) << answer.schema.measures[m];
    }
  }
}

void expect_encloses(const Value& bounds, const Value& exact) {
  EXPECT_FALSE(bounds.is_exact());
  EXPECT_TRUE(bounds.contains(exact.exact())) << bounds << " misses " << exact;
  EXPECT_LE(to_double(bounds.upper() - bounds.lower()), 1e-9);
}

// The value of a simultaneous state under its strategies, which must be proof against every reply.
Rational certified_value(const Graph& graph, const StateSpace& space, StateId state, const MixedPlay& play,
                         const std::vector<Rational>& values) {
  const Simultaneous& shape = graph.simultaneous(state);
  const std::vector<Rational> row_mix = probabilities(play.row, shape.rows);
  const std::vector<Rational> column_mix = probabilities(play.column, shape.columns);
  std::vector<Rational> against_row(shape.rows);
  std::vector<Rational> against_column(shape.columns);
  std::vector<StateId> next(shape.columns);
  for (std::uint32_t r = 0; r < shape.rows; ++r) {
    space.row(state, static_cast<int>(r), next);
    for (std::uint32_t c = 0; c < shape.columns; ++c) {
      against_row[r] += column_mix[c] * values[next[c]];
      against_column[c] += row_mix[r] * values[next[c]];
    }
  }
  EXPECT_EQ(std::ranges::max(against_row), std::ranges::min(against_column)) << "state " << space.name(state);
  return std::ranges::max(against_row);
}

class Soundness {
 public:
  Soundness(const Graph& graph, const StateSpace& space, const Schema& schema, Evaluation& evaluation)
      : graph_(graph),
        space_(space),
        scoring_{objective_of(schema, {})},
        evaluation_(evaluation),
        values_(graph.size()) {}

  void expect_all() {
    for (std::size_t height = 0; height < graph_.layer_count(); ++height) {
      const Layer layer = graph_.layer(height);
      for (const StateId state : layer.states) values_[state] = value_under_policy(state);
      for (const StrongComponent& cycle : layer.cycles) expect_cycle(cycle);
    }
    EXPECT_EQ(evaluation_.value(graph_.roots().front()).value, Value(values_[graph_.roots().front()]));
  }

 private:
  Rational after(Edge edge) const { return values_[edge.target] + scoring_.reward(graph_, edge); }

  Rational value_under_policy(StateId state) const {
    const auto edges = graph_.edges(state);
    if (graph_.kind(state) == Kind::terminal) return scoring_.payoff(graph_.terminal(state));
    if (graph_.kind(state) == Kind::simultaneous) {
      return certified_value(graph_, space_, state, evaluation_.policy().play(state), values_) +
             scoring_.reward(graph_.simultaneous(state).measures);
    }
    Rational value;
    if (graph_.is_choice(state)) {
      value = after(edges[evaluation_.policy().moves[state]]);
      const int sign = graph_.kind(state) == Kind::max_choice ? 1 : -1;
      for (const Edge edge : edges) EXPECT_GE(sign * value, sign * after(edge));
      return value;
    }
    for (const Edge edge : edges) {
      EXPECT_FALSE(graph_.weight(edge).is_zero());
      value += after(edge) * ratio(graph_.weight(edge).integer(), graph_.total_weight(state).integer());
    }
    return value;
  }

  // The solver's values must solve the equations. Those have other solutions only where the minimizer can
  // keep play going for nothing against the maximizer's moves, and there the value is 0.
  void expect_cycle(const StrongComponent& cycle) {
    for (const StateId state : cycle) values_[state] = evaluation_.value(state).value.exact();
    for (const StateId state : cycle)
      EXPECT_EQ(value_under_policy(state), values_[state]) << space_.name(state);
    if (graph_.simultaneous_count() > 0) return;
    const Component component(graph_, cycle);
    const auto role = [&](std::uint32_t place, std::uint32_t e) {
      if (component.kind(place) == Kind::max_choice && e != evaluation_.policy().moves[cycle[place]])
        return Component::Role::barred;
      const bool is_free = component.targets(place)[e] != Component::outside &&
                           scoring_.reward(graph_, component.edges(place)[e]) == 0;
      return is_free ? Component::Role::open : Component::Role::goal;
    };
    const std::vector<bool> moves_on =
        component.attractor(role, [](Kind kind) { return kind == Kind::min_choice; });
    for (std::uint32_t place = 0; place < cycle.size(); ++place)
      EXPECT_TRUE(moves_on[place] || values_[cycle[place]] == 0) << space_.name(cycle[place]);
  }

  const Graph& graph_;
  const StateSpace& space_;
  Scoring scoring_;
  Evaluation& evaluation_;
  std::vector<Rational> values_;
};

}  // namespace

void expect_same_numbers(const Answer& a, const Answer& b) {
  EXPECT_EQ(a.outcomes, b.outcomes);
  EXPECT_EQ(a.means, b.means);
  EXPECT_EQ(a.payoff, b.payoff);
}

void expect_conforms(const std::function<Answer(const Query&)>& solve, const Simulator& simulator,
                     std::uint64_t trials) {
  const Answer answer = solve({.arithmetic = Arithmetic::exact, .distributions = true, .joint = true});
  Rational total;
  for (const Value& outcome : answer.outcomes) total += outcome.exact();
  EXPECT_EQ(total, 1);
  expect_distributions_agree(answer);
  expect_same_numbers(answer, solve({.arithmetic = Arithmetic::exact}));

  const Answer bounds = solve({.arithmetic = Arithmetic::bounds, .settling_work = 0});
  if (answer.payoff) expect_encloses(*bounds.payoff, *answer.payoff);
  if (!answer.joint.other_optima) {
    for (std::size_t o = 0; o < answer.outcomes.size(); ++o)
      expect_encloses(bounds.outcomes[o], answer.outcomes[o]);
  }

  const Fit fit = cross_check(simulator, answer, {.trials = trials, .seed = 1}, Play::as_solved);
  EXPECT_TRUE(fit.consistent(1e-6)) << summary_of(fit);
}

void expect_sound_states(const Graph& graph, const StateSpace& space, const Schema& schema,
                         Evaluation& evaluation) {
  Soundness(graph, space, schema, evaluation).expect_all();
}

}  // namespace oddsmith
