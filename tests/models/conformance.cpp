#include "tests/models/conformance.hpp"

#include "solver/stats/fit.hpp"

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

}  // namespace

void expect_same_numbers(const Answer& a, const Answer& b) {
  EXPECT_EQ(a.outcomes, b.outcomes);
  EXPECT_EQ(a.means, b.means);
  EXPECT_EQ(a.payoff, b.payoff);
}

void expect_conforms(const std::function<Answer(const Query&)>& solve, const Simulator& simulator,
                     std::uint64_t trials) {
  const Answer answer = solve({.arithmetic = Arithmetic::exact, .distributions = true, .law = true});
  Rational total;
  for (const Value& outcome : answer.outcomes) total += outcome.exact();
  EXPECT_EQ(total, 1);
  expect_distributions_agree(answer);
  expect_same_numbers(answer, solve({.arithmetic = Arithmetic::exact}));

  const Answer bounds = solve({.arithmetic = Arithmetic::bounds});
  if (answer.payoff) expect_encloses(*bounds.payoff, *answer.payoff);
  if (!answer.law.other_optima) {
    for (std::size_t o = 0; o < answer.outcomes.size(); ++o)
      expect_encloses(bounds.outcomes[o], answer.outcomes[o]);
  }

  const Fit fit = cross_check(simulator, answer, {.trials = trials, .seed = 1}, Play::as_solved);
  EXPECT_TRUE(fit.consistent(1e-6)) << summary_of(fit);
}

void expect_sound_states(const Graph& graph, const StateSpace& space, const Policy& policy) {
  ASSERT_TRUE(graph.cycles().empty());
  std::vector<Rational> values(graph.size());
  for (std::size_t height = 0; height < graph.layer_count(); ++height) {
    for (const StateId state : graph.layer(height).states) {
      const auto edges = graph.edges(state);
      if (graph.kind(state) == Kind::terminal) {
        values[state] = graph.terminal(state).payoff;
      } else if (graph.kind(state) == Kind::simultaneous) {
        values[state] = certified_value(graph, space, state, policy.play(state), values);
      } else if (graph.kind(state) == Kind::chance) {
        for (const Edge edge : edges) {
          EXPECT_FALSE(graph.weight(edge).is_zero());
          values[state] +=
              values[edge.target] * ratio(graph.weight(edge).integer(), graph.total_weight(state).integer());
        }
      } else {
        values[state] = values[edges[policy.moves[state]].target];
        const int sign = graph.kind(state) == Kind::max_choice ? 1 : -1;
        for (const Edge edge : edges) EXPECT_GE(sign * values[state], sign * values[edge.target]);
      }
    }
  }
}

}  // namespace oddsmith
