#include "solver/dp/optimum/simultaneous.hpp"

#include <tbb/parallel_for.h>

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
  for (const StateId state : graph.layer(height).states) {
    if (graph.kind(state) != Kind::simultaneous) continue;
    states.push_back(state);
    policy.moves[state] = static_cast<std::uint32_t>(policy.plays.size());
    policy.plays.emplace_back();
  }
  const auto play = [&](std::size_t i) {
    Played<Number> played = play_matrix({graph, space, policy, states[i]}, values, query);
    policy.plays[policy.moves[states[i]]] = std::move(played.play);
    keep(states[i], std::move(played.value));
  };
  if (states.size() == 1) play(0);
  if (states.size() > 1) tbb::parallel_for(std::size_t{0}, states.size(), play);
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
