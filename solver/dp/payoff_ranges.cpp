#include "solver/dp/payoff_ranges.hpp"

#include "solver/dp/scoring.hpp"

namespace oddsmith {
namespace {

// Calls `visit` with each successor of a state, and the reward on the way.
template <class Visit>
void visit_rewards(const Graph& graph, const StateSpace& space, const Scoring& scoring, StateId state,
                   const Visit& visit) {
  for (const Edge edge : graph.edges(state)) visit(edge.target, scoring.reward(graph, edge));
  if (graph.kind(state) != Kind::simultaneous) return;
  const Simultaneous& moves = graph.simultaneous(state);
  std::vector<StateId> row(moves.columns);
  for (std::uint32_t r = 0; r < moves.rows; ++r) {
    space.row(state, static_cast<int>(r), row);
    for (const StateId next : row) visit(next, scoring.reward(moves.measures));
  }
}

// At least 0, and at least what `sign` times the rewards of any play's steps can add up to.
Rational most_rewards(const Graph& graph, const StateSpace& space, const Scoring& scoring, int sign) {
  std::vector<std::int64_t> most(graph.size());
  bool is_unbounded = false;
  const auto settle = [&](std::span<const StateId> states) {
    std::int64_t best = 0;
    for (const StateId state : states) {
      visit_rewards(graph, space, scoring, state, [&](StateId next, std::int64_t reward) {
        is_unbounded = is_unbounded || (graph.height(next) == graph.height(state) && sign * reward > 0);
        best = std::max(best, sign * reward + most[next]);
      });
    }
    for (const StateId state : states) most[state] = best;
  };
  for (std::size_t height = 1; height < graph.layer_count(); ++height) {
    const Layer layer = graph.layer(height);
    for (const StateId& state : layer.states) settle({&state, 1});
    std::ranges::for_each(layer.cycles, settle);
  }
  return is_unbounded ? Rational(power(10, 400)) : Rational(std::ranges::max(most));
}

}  // namespace

std::vector<std::optional<JointDistribution::PayoffRange>> payoff_ranges(
    const Graph& graph, const StateSpace& space, const Schema& schema, std::optional<std::size_t> objective) {
  const Scoring scoring{objective};
  std::vector<std::optional<JointDistribution::PayoffRange>> ranges(schema.outcomes.size());
  const auto include = [&](std::size_t outcome, const Rational& payoff) {
    auto& range = ranges[outcome];
    if (!range) range = {payoff, payoff};
    if (payoff < range->least) range->least = payoff;
    if (payoff > range->most) range->most = payoff;
  };
  for (const Terminal& terminal : graph.terminals()) include(terminal.outcome, scoring.payoff(terminal));
  if (!graph.cycles().empty()) include(outcome_named(never_ends, schema), 0);
  if (!objective) return ranges;
  const Rational gains = most_rewards(graph, space, scoring, 1);
  const Rational losses = most_rewards(graph, space, scoring, -1);
  for (auto& range : ranges) {
    if (range) range = {range->least - losses, range->most + gains};
  }
  return ranges;
}

}  // namespace oddsmith
