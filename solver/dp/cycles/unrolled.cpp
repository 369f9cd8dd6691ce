#include "solver/dp/cycles/unrolled.hpp"

#include <algorithm>

#include "solver/dp/forward.hpp"
#include "solver/dp/number_systems.hpp"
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
    std::uint64_t hash() const { return hash_of_measures(counted, mix_hash(0, at)); }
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
    query.joint_ignores.clear();
    return try_in_turn(systems_for(Pass::forward, graph_, arithmetic), arithmetic, [&](NumberSystem system) {
      return forward(Chain(graph_), graph_.roots().front(), schema, plan, system, query).answer;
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

std::optional<JointDistribution> joint_within_horizon(const Unrolled& game, const Limits& limits,
                                                      const Query& query) {
  const Unrolling unrolling(game, limits, query.monitor());
  const std::size_t measures = game.chain.schema.measures.size();
  JointDistribution joint;
  const Answer answer = unrolling.answer({.joint = true}, Arithmetic::bounds, query);
  for (const JointDistribution::Result& result : answer.joint.results) {
    if (result.outcome == game.beyond) {
      joint.unlisted += std::max(result.probability, std::numeric_limits<double>::min());
      continue;
    }
    joint.results.push_back({result.outcome, Measures(measures), result.probability});
    for (std::size_t i = 0; i < game.tracked.size(); ++i)
      joint.results.back().measures[game.tracked[i]] = result.measures[i];
  }
  if (joint.unlisted > endless_joint_tail) return std::nullopt;

  const std::vector<Unrolled::State> cut = unrolling.at_horizon();
  joint.unlisted_ranges.resize(measures);
  for (std::size_t i = 0; i < game.tracked.size(); ++i)
    joint.unlisted_ranges[game.tracked[i]] = {least_after_cut(game, cut, i, 1),
                                              -least_after_cut(game, cut, i, -1)};
  return joint;
}

}  // namespace

Distribution unrolled_distribution(const CyclicChain& chain, std::size_t measure,
                                   const GivenOutcome& condition, const Query& query) {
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

JointDistribution unrolled_joint(const CyclicChain& chain, const std::vector<std::size_t>& measures,
                                 const Query& query) {
  constexpr std::size_t most_joint_counts = 2'000'000;
  Limits limits = query.limits;
  if (measures.size() > 1)
    limits.max_states = std::min(limits.max_states, most_joint_counts / (4 + measures.size()));
  const auto outcome_at = [&](StateId end) { return chain.outcome(end); };
  try {
    for (Unrolled game{chain, measures, outcome_at, static_cast<int>(chain.schema.outcomes.size())};;
         game.horizon *= 2) {
      if (std::optional<JointDistribution> joint = joint_within_horizon(game, limits, query))
        return *std::move(joint);
    }
  } catch (const LimitError&) {
    if (measures.size() == 1) throw;
    throw TooManyCombinations();
  }
}

}  // namespace oddsmith
