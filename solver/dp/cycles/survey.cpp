#include "solver/dp/cycles/survey.hpp"

#include <algorithm>

#include "solver/dp/cycles/component.hpp"

namespace oddsmith {
namespace {

void note_steps(const Graph& chain, const StrongComponent& cycle, bool closed, std::size_t measure,
                Growth& growth) {
  bool rises = false;
  bool falls = false;
  for (const StateId state : cycle) {
    for (const Edge edge : chain.edges(state)) {
      if (chain.height(edge.target) != chain.height(state)) continue;
      rises = rises || measure_of(chain.measures(edge), measure) > 0;
      falls = falls || measure_of(chain.measures(edge), measure) < 0;
    }
  }
  if (closed) {
    for (const StateId state : cycle) growth.for_ever[state] = rises || falls;
  } else {
    growth.rises = growth.rises || rises;
    growth.falls = growth.falls || falls;
  }
}

}  // namespace

CycleSurvey survey_cycles(const Graph& chain, const Schema& schema) {
  CycleSurvey survey{std::vector<bool>(chain.size()),
                     {schema.measures.size(), {.for_ever = std::vector<bool>(chain.size())}},
                     static_cast<int>(outcome_named(never_ends, schema))};
  for (const StrongComponent& cycle : chain.cycles()) {
    const bool closed = Component(chain, cycle).is_closed();
    for (const StateId state : cycle) survey.closed[state] = closed;
    for (std::size_t m = 0; m < survey.growth.size(); ++m)
      note_steps(chain, cycle, closed, m, survey.growth[m]);
  }
  return survey;
}

std::vector<std::int64_t> least_to_come(const Graph& chain, std::size_t measure, int sign) {
  std::vector<std::int64_t> least(chain.size());
  const auto settle = [&](std::span<const StateId> states) {
    std::optional<std::int64_t> best;
    for (const StateId state : states) {
      for (const Edge edge : chain.edges(state)) {
        if (chain.height(edge.target) == chain.height(state)) continue;
        best = std::min(best.value_or(INT64_MAX),
                        sign * measure_of(chain.measures(edge), measure) + least[edge.target]);
      }
    }
    for (const StateId state : states) least[state] = best.value_or(0);
  };
  for (const StateId end : chain.layer(0).states)
    least[end] = sign * measure_of(chain.terminal(end).measures, measure);
  for (std::size_t height = 1; height < chain.layer_count(); ++height) {
    const Layer layer = chain.layer(height);
    for (const StateId& state : layer.states) settle({&state, 1});
    std::ranges::for_each(layer.cycles, settle);
  }
  return least;
}

}  // namespace oddsmith
