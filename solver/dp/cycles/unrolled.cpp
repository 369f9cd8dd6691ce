#include "solver/dp/cycles/unrolled.hpp"

#include <algorithm>

#include "solver/dp/forward.hpp"
#include "solver/dp/ladder.hpp"
#include "solver/game/explore.hpp"

namespace oddsmith {
namespace {

// Its terminal states are where the chain ends, is caught on a closed cycle, or passes the horizon. They have
// the totals as their measures.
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

  const CyclicChain& chain;
  std::vector<std::size_t> tracked;
  std::function<int(StateId)> outcome_at;  // below `beyond`
  int beyond;                              // the outcome at the horizon
  std::int64_t horizon = 16;

  Schema schema() const {
    return {std::vector<std::string>(beyond + 1), std::vector<std::string>(tracked.size())};
  }
  State start() const { return {chain.start, Measures(tracked.size())}; }

  Measures after(Measures counted, const Measures& step) const {
    for (std::size_t i = 0; i < tracked.size(); ++i) counted[i] += measure_of(step, tracked[i]);
    return counted;
  }

  Node<State> node(const State& state) const {
    if (chain.survey.closed[state.at]) return Terminal{outcome_at(state.at), 0, state.counted};
    if (chain.has_ended(state.at))
      return Terminal{outcome_at(state.at), 0, after(state.counted, chain.graph.terminal(state.at).measures)};
    for (std::size_t i = 0; i < tracked.size(); ++i) {
      const Growth& growth = chain.survey.growth[tracked[i]];
      const std::int64_t count = state.counted[i];
      if ((growth.rises && count > horizon) || (growth.falls && count < -horizon)) return Terminal{beyond};
    }
    Chance<State> chance;
    chance.branches.reserve(chain.graph.edges(state.at).size());
    for (const Edge edge : chain.graph.edges(state.at))
      chance.branches.push_back(
          {chain.graph.weight(edge), {edge.target, after(state.counted, chain.graph.measures(edge))}});
    return chance;
  }
};

class Unrolling {
 public:
  Unrolling(const Unrolled& game, const Limits& limits, Monitor monitor)
      : states_(game), graph_(explore(states_, {states_.number(game.start())}, limits, monitor)) {}

  // The states at which play was cut.
  std::vector<Unrolled::State> at_horizon() const {
    std::vector<Unrolled::State> cut;
    for (const StateId end : graph_.layer(0).states) {
      if (graph_.terminal(end).outcome == states_.game().beyond) cut.push_back(states_.state(end));
    }
    return cut;
  }

  Answer answer(ForwardPlan plan, Arithmetic arithmetic, Query query) const {
    const Schema schema = states_.game().schema();
    plan.measures = all_measures(schema);
    query.arithmetic = arithmetic;
    query.law_ignores.clear();
    return climb(ladder_for(Pass::forward, graph_, arithmetic), arithmetic, [&](Rung rung) {
      return forward(Chain(graph_), graph_.roots().front(), schema, plan, rung, query).answer;
    });
  }

 private:
  StatesOf<Unrolled> states_;
  Graph graph_;
};

// The least that `sign` times a tracked measure can come to, in play that was cut at these states.
std::int64_t least_after_cut(const Unrolled& game, const std::vector<Unrolled::State>& cut, std::size_t i,
                             int sign) {
  const Growth& growth = game.chain.survey.growth[game.tracked[i]];
  if (sign > 0 ? growth.falls : growth.rises) return -INT64_MAX;
  const std::vector<std::int64_t> to_come = least_to_come(game.chain.graph, game.tracked[i], sign);
  std::int64_t least = INT64_MAX;
  for (const Unrolled::State& state : cut)
    least = std::min(least, sign * state.counted[i] + to_come[state.at]);
  return least;
}

std::optional<Law> law_within_horizon(const Unrolled& game, const Limits& limits, const Query& query) {
  const Unrolling unrolling(game, limits, query.monitor());
  const std::size_t measures = game.chain.schema.measures.size();
  Law law;
  const Answer answer = unrolling.answer({.law = true}, Arithmetic::bounds, query);
  for (const Law::Result& result : answer.law.results) {
    if (result.outcome == game.beyond) {
      law.unlisted += std::max(result.probability, std::numeric_limits<double>::min());
      continue;
    }
    law.results.push_back({result.outcome, Measures(measures), result.probability});
    for (std::size_t i = 0; i < game.tracked.size(); ++i)
      law.results.back().measures[game.tracked[i]] = result.measures[i];
  }
  if (law.unlisted > endless_law_tail) return std::nullopt;

  const std::vector<Unrolled::State> cut = unrolling.at_horizon();
  law.unlisted_ranges.resize(measures);
  for (std::size_t i = 0; i < game.tracked.size(); ++i)
    law.unlisted_ranges[game.tracked[i]] = {least_after_cut(game, cut, i, 1),
                                            -least_after_cut(game, cut, i, -1)};
  return law;
}

}  // namespace

Distribution unrolled_distribution(const CyclicChain& chain, std::size_t measure, const Condition& condition,
                                   const Query& query) {
  enum Ending : int { listed, for_ever, not_given, beyond };
  const auto ending_at = [&](StateId end) {
    if (!condition.admits(chain.outcome(end))) return not_given;
    return chain.survey.growth[measure].for_ever[end] ? for_ever : listed;
  };
  for (Unrolled game{chain, {measure}, ending_at, beyond};; game.horizon *= 2) {
    const Unrolling unrolling(game, query.limits, query.monitor());
    // Play that was cut may yet come to any value, with a chance that can be irrational.
    const bool is_cut = !unrolling.at_horizon().empty();
    Answer answer = unrolling.answer({.given = listed, .distributions = true},
                                     is_cut ? Arithmetic::bounds : query.arithmetic, query);
    Distribution& distribution = answer.distributions.front();
    if (answer.outcomes[for_ever].upper() > 0) distribution.more = answer.outcomes[for_ever];
    if (!is_cut) return std::move(distribution);
    const Value cut(0, answer.outcomes[beyond].upper());
    if (cut.upper() > condition.probability.lower() * from_float(max_bound_width / 2)) continue;
    for (auto& [amount, probability] : distribution.values) probability = probability + cut;
    distribution.more = distribution.more.value_or(Value()) + cut;
    return std::move(distribution);
  }
}

Law unrolled_law(const CyclicChain& chain, const std::vector<std::size_t>& measures, const Query& query) {
  constexpr std::size_t most_joint_counts = 2'000'000;
  Limits limits = query.limits;
  if (measures.size() > 1)
    limits.max_states = std::min(limits.max_states, most_joint_counts / (4 + measures.size()));
  const auto outcome_at = [&](StateId end) { return chain.outcome(end); };
  try {
    for (Unrolled game{chain, measures, outcome_at, static_cast<int>(chain.schema.outcomes.size())};;
         game.horizon *= 2) {
      if (std::optional<Law> law = law_within_horizon(game, limits, query)) return *std::move(law);
    }
  } catch (const LimitError&) {
    if (measures.size() == 1) throw;
    throw TooManyCombinations();
  }
}

}  // namespace oddsmith
