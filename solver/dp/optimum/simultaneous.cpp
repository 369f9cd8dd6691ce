#include "solver/dp/optimum/simultaneous.hpp"

#include "solver/parallel.hpp"

namespace oddsmith {
namespace {

std::size_t bytes_of(const Mix& mix) {
  std::size_t bytes = 0;
  for (const WeightedMove& entry : mix) bytes += entry.weight.is_small() ? 0 : bit_length(entry.weight) / 8;
  return bytes;
}

}  // namespace

template <class Number>
std::size_t play_layer(const Graph& graph, const StateSpace& space, std::size_t height,
                       std::span<const Number> values, Policy& policy, const Query& query,
                       const std::function<void(StateId, Number)>& keep) {
  if (graph.simultaneous_count() == 0) return 0;
  std::vector<StateId> states;
  // Bounds on a state give those on its mirror. Exact mixes are each the first optimal ones of their own
  // matrix.
  const auto mirror_of = [&](StateId state) {
    return std::same_as<Number, Rational> ? state : space.mirror(state).value_or(state);
  };
  for (const StateId state : graph.layer(height).states) {
    if (graph.kind(state) != Kind::simultaneous) continue;
    if (mirror_of(state) <= state) states.push_back(state);
    policy.moves[state] = static_cast<std::uint32_t>(policy.plays.size());
    policy.plays.emplace_back();
  }
  Query unmetered = query;  // an allowance is for one thread
  unmetered.allowance.reset();
  const auto play = [&](std::size_t i, std::size_t /*thread*/) {
    Played<Number> played = play_matrix({graph, space, policy, states[i]}, values, unmetered);
    if (const StateId mirror = mirror_of(states[i]); mirror != states[i]) {
      policy.plays[policy.moves[mirror]] = {played.play.column, played.play.row};
      keep(mirror, -played.value);
    }
    policy.plays[policy.moves[states[i]]] = std::move(played.play);
    keep(states[i], std::move(played.value));
  };
  in_parallel(states.size(), play);
  std::size_t bytes = 0;
  for (const StateId state : states)
    bytes += bytes_of(policy.play(state).row) + bytes_of(policy.play(state).column);
  return bytes;
}

template std::size_t play_layer(const Graph&, const StateSpace&, std::size_t, std::span<const Rational>,
                                Policy&, const Query&, const std::function<void(StateId, Rational)>&);
template std::size_t play_layer(const Graph&, const StateSpace&, std::size_t,
                                std::span<const Interval<double>>, Policy&, const Query&,
                                const std::function<void(StateId, Interval<double>)>&);

}  // namespace oddsmith
