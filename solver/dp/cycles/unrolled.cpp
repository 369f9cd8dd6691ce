// A measure that is counted on a cycle has no greatest value. Its distribution comes from the chain
// unrolled: the count becomes part of the state, up to a horizon that doubles until little lies beyond it.
#include "solver/dp/cycles/unrolled.hpp"

#include <algorithm>

#include "solver/dp/chain.hpp"
#include "solver/dp/cycles/exact_system.hpp"
#include "solver/game/explore.hpp"

namespace oddsmith {
namespace {

// What the cycles do to one measure.
struct Growth {
  bool rises = false;  // on a cycle that play leaves again
  bool falls = false;
  std::vector<bool> for_ever;  // by state: on a closed cycle that counts the measure
};

struct Cycles {
  std::vector<bool> closed;  // by state
  std::vector<Growth> growth;
};

Cycles survey(const Graph& chain, std::size_t measures) {
  Cycles cycles{std::vector<bool>(chain.size()), {measures, {.for_ever = std::vector<bool>(chain.size())}}};
  for (const Cycle& cycle : chain.cycles()) {
    const bool closed = Component(chain, cycle).is_closed();
    for (const StateId state : cycle) cycles.closed[state] = closed;
    for (std::size_t m = 0; m < measures; ++m) {
      Interval<double> steps;
      for (const StateId state : cycle) {
        for (const Edge edge : chain.edges(state)) {
          if (chain.height(edge.target) != chain.height(state)) continue;
          const auto step = static_cast<double>(measure_of(chain.measures(edge), m));
          steps = {std::min(steps.lower, step), std::max(steps.upper, step)};
        }
      }
      Growth& growth = cycles.growth[m];
      growth.rises |= !closed && steps.upper > 0;
      growth.falls |= !closed && steps.lower < 0;
      for (const StateId state : cycle) growth.for_ever[state] = closed && steps != Interval<double>{};
    }
  }
  return cycles;
}

// Its terminal states are where the chain ends, is caught on a closed cycle, or passes the horizon.
struct Unrolled {
  struct State {
    StateId at;
    Measures counted;

    bool operator==(const State&) const = default;
    std::uint64_t hash() const {
      std::uint64_t hash = mix_hash(0, at);
      for (const std::int64_t amount : counted) hash = mix_hash(hash, amount);
      return hash;
    }
  };

  const Graph& chain;
  const Cycles& cycles;
  StateId origin;
  std::vector<std::size_t> tracked;
  std::int64_t horizon = 16;

  static Schema schema() { return {}; }
  State start() const { return {origin, Measures(tracked.size())}; }

  bool has_ended(StateId at) const { return chain.kind(at) == Kind::terminal || cycles.closed[at]; }

  Measures after(Measures counted, const Measures& step) const {
    for (std::size_t i = 0; i < tracked.size(); ++i) counted[i] += measure_of(step, tracked[i]);
    return counted;
  }

  Measures total(const State& end) const {
    return cycles.closed[end.at] ? end.counted : after(end.counted, chain.terminal(end.at).measures);
  }

  Node<State> node(const State& state) const {
    if (has_ended(state.at)) return Terminal{};
    for (std::size_t i = 0; i < tracked.size(); ++i) {
      const Growth& growth = cycles.growth[tracked[i]];
      const std::int64_t count = state.counted[i];
      if ((growth.rises && count > horizon) || (growth.falls && count < -horizon)) return Terminal{};
    }
    Chance<State> chance;
    for (const Edge edge : chain.edges(state.at)) {
      chance.branches.push_back(
          {chain.weight(edge), {edge.target, after(state.counted, chain.measures(edge))}});
    }
    return chance;
  }
};

template <class Numbers>
std::vector<typename Numbers::Number> ending_masses(const Graph& graph, const Query& query) {
  std::vector<typename Numbers::Number> mass(graph.size());
  const Numbers numbers;
  // The endings are copied, added up and written out as digits, which takes many times their own size.
  constexpr std::size_t copies = 16;
  Budget budget(query.limits);
  const auto flow_out = [&](StateId state) {
    for (const Edge edge : graph.edges(state)) {
      if (graph.height(edge.target) == graph.height(state)) continue;
      numbers.add(mass[edge.target], numbers.share(graph.weight(edge), graph.total_weight(state)),
                  mass[state]);
      if (graph.height(edge.target) == 0) budget.hold(copies * numbers.bytes(mass[state]));
    }
    mass[state] = {};
  };
  mass[graph.roots().front()] = numbers.constant(1);
  for (std::size_t height = graph.layer_count() - 1; height > 0; --height) {
    const Layer layer = graph.layer(height);
    std::ranges::for_each(layer.states, flow_out);
    for (const Cycle& cycle : layer.cycles) {
      std::vector<typename Numbers::Number> visits;
      for (const StateId state : cycle) visits.push_back(mass[state]);
      LinearSystem<Numbers>(Component(graph, cycle), query.limits).count_visits(visits);
      for (std::size_t place = 0; place < cycle.size(); ++place)
        mass[cycle[place]] = std::move(visits[place]);
      std::ranges::for_each(cycle, flow_out);
    }
  }
  return mass;
}

using Endings = std::vector<std::pair<Unrolled::State, Value>>;

template <class Numbers>
Endings endings_of(const Unrolled& game, const Query& query) {
  StatesOf<Unrolled> states(game);
  const Graph graph = explore(states, {states.number(game.start())}, query.limits, query.monitor());
  const auto mass = ending_masses<Numbers>(graph, query);
  Endings endings;
  for (const StateId end : graph.layer(0).states)
    endings.emplace_back(states.state(end), Numbers::value(mass[end]));
  return endings;
}

Endings endings_of(const Unrolled& game, const Query& query, bool bounds_will_do) {
  try {
    if (bounds_will_do) return endings_of<Bounds<long double>>(game, query);
  } catch (const Outgrown&) {  // exact numbers are bounds too
  }
  return endings_of<Fractions>(game, query);
}

// For each state, a number that `sign` times the rest of the measure cannot be less than. Steps inside
// cycles must all go the way of `sign`, and so can be left out.
std::vector<std::int64_t> least_to_come(const Graph& chain, std::size_t m, int sign) {
  std::vector<std::int64_t> least(chain.size());
  const auto settle = [&](std::span<const StateId> states) {
    std::optional<std::int64_t> best;
    for (const StateId state : states) {
      for (const Edge edge : chain.edges(state)) {
        if (chain.height(edge.target) == chain.height(state)) continue;
        best = std::min(best.value_or(INT64_MAX),
                        sign * measure_of(chain.measures(edge), m) + least[edge.target]);
      }
    }
    for (const StateId state : states) least[state] = best.value_or(0);
  };
  for (const StateId end : chain.layer(0).states)
    least[end] = sign * measure_of(chain.terminal(end).measures, m);
  for (std::size_t height = 1; height < chain.layer_count(); ++height) {
    const Layer layer = chain.layer(height);
    for (const StateId& state : layer.states) settle({&state, 1});
    std::ranges::for_each(layer.cycles, settle);
  }
  return least;
}

// The distribution of the one tracked measure; nothing if too much lies beyond the horizon.
std::optional<Distribution> distribution_within_horizon(const Unrolled& game, const Query& query) {
  const std::size_t m = game.tracked.front();
  const Growth& growth = game.cycles.growth[m];
  const int sign = growth.falls ? -1 : 1;
  const std::vector<std::int64_t> least = least_to_come(game.chain, m, sign);

  Distribution distribution;
  auto& values = distribution.values;
  std::optional<Value> cut;
  std::int64_t unsure = INT64_MAX;  // play that was cut may yet end on values from here on
  for (const auto& [end, mass] : endings_of(game, query, query.arithmetic == Arithmetic::bounds)) {
    if (!game.has_ended(end.at)) {
      cut = cut.value_or(Value()) + mass;
      unsure = std::min(unsure, sign * end.counted[0] + least[end.at]);
    } else if (growth.for_ever[end.at]) {
      distribution.more = distribution.more.value_or(Value()) + mass;
    } else {
      Value& sum = values[game.total(end)[0]];
      sum = sum + mass;
    }
  }
  if (!cut) return distribution;

  if (growth.rises && growth.falls) {  // any value may yet be reached, with a chance that can be irrational
    if (cut->upper() > max_bound_width / 2) return std::nullopt;
    cut = Value(0, cut->upper());
    for (auto& [amount, probability] : values) probability = probability + *cut;
  } else {
    while (!values.empty()) {
      const auto last = sign > 0 ? std::prev(values.end()) : values.begin();
      if (sign * last->first < unsure && (*cut + last->second).upper() >= endless_tail) break;
      cut = *cut + last->second;
      values.erase(last);
    }
    if (cut->upper() >= endless_tail) return std::nullopt;
  }
  distribution.more = distribution.more.value_or(Value()) + *cut;
  return distribution;
}

// The least that `sign` times a tracked measure can come to, in play that was cut at these states.
std::int64_t least_after_cut(const Unrolled& game, const std::vector<Unrolled::State>& cut, std::size_t i,
                             int sign) {
  const Growth& growth = game.cycles.growth[game.tracked[i]];
  if (sign > 0 ? growth.falls : growth.rises) return -INT64_MAX;
  const std::vector<std::int64_t> to_come = least_to_come(game.chain, game.tracked[i], sign);
  std::int64_t least = INT64_MAX;
  for (const Unrolled::State& state : cut)
    least = std::min(least, sign * state.counted[i] + to_come[state.at]);
  return least;
}

std::optional<Law> law_within_horizon(const Unrolled& game, const Query& query, int endless_outcome) {
  constexpr double negligible = 1e-13;
  Law law;
  std::map<std::pair<int, Measures>, double> results;
  std::vector<Unrolled::State> cut;
  for (const auto& [end, mass] : endings_of(game, query, true)) {
    if (game.has_ended(end.at)) {
      const int outcome = game.cycles.closed[end.at] ? endless_outcome : game.chain.terminal(end.at).outcome;
      results[{outcome, game.total(end)}] += mass.approx();
    } else {
      law.unlisted += std::max(mass.approx(), std::numeric_limits<double>::min());
      cut.push_back(end);
    }
  }
  if (law.unlisted > negligible) return std::nullopt;

  const std::size_t measures = game.cycles.growth.size();
  for (const auto& [result, probability] : results) {
    law.results.push_back({result.first, Measures(measures), probability});
    for (std::size_t i = 0; i < game.tracked.size(); ++i)
      law.results.back().measures[game.tracked[i]] = result.second[i];
  }
  law.unlisted_ranges.resize(measures);
  for (std::size_t i = 0; i < game.tracked.size(); ++i)
    law.unlisted_ranges[game.tracked[i]] = {least_after_cut(game, cut, i, 1),
                                            -least_after_cut(game, cut, i, -1)};
  return law;
}

template <class Attempt>
auto widen_until_done(Unrolled game, const Attempt& attempt) {
  for (;; game.horizon *= 2) {
    if (auto result = attempt(game)) return *std::move(result);
  }
}

}  // namespace

void describe_endless_play(const Graph& chain, StateId start, const Query& query, Answer& answer) {
  const Cycles cycles = survey(chain, answer.means.size());
  const std::vector<bool> reached = Chain(chain).reach({&start, 1});
  std::vector<std::size_t> followed;
  for (std::size_t m = 0; m < answer.means.size(); ++m) {
    if (std::ranges::count(query.law_ignores, m) == 0) followed.push_back(m);
    for (const Cycle& cycle : chain.cycles()) {
      if (reached[cycle.front()] && cycles.growth[m].for_ever[cycle.front()]) answer.means[m].reset();
    }
    if (!query.distributions) continue;
    answer.distributions.push_back(widen_until_done({chain, cycles, start, {m}}, [&](const Unrolled& game) {
      return distribution_within_horizon(game, query);
    }));
  }
  if (!query.law) return;
  const auto& outcomes = answer.schema.outcomes;
  const auto endless = static_cast<int>(std::ranges::find(outcomes, never_ends) - outcomes.begin());
  answer.law = widen_until_done({chain, cycles, start, followed}, [&](const Unrolled& game) {
    return law_within_horizon(game, query, endless);
  });
}

}  // namespace oddsmith
