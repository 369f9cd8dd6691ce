#include "solver/dp/policy.hpp"

namespace oddsmith {

Policy with_even_mixes(const Graph& graph) {
  const auto even_mix = [](std::uint32_t moves) {
    Mix mix;
    for (std::uint32_t move = 0; move < moves; ++move) mix.push_back({move, 1});
    return mix;
  };
  Policy policy(graph);
  for (StateId state = 0; state < graph.size(); ++state) {
    if (graph.kind(state) != Kind::simultaneous) continue;
    policy.moves[state] = static_cast<std::uint32_t>(policy.plays.size());
    policy.plays.push_back(
        {even_mix(graph.simultaneous(state).rows), even_mix(graph.simultaneous(state).columns)});
  }
  return policy;
}

Weight total_of(const Mix& mix) {
  Weight total;
  for (const WeightedMove& entry : mix) total += entry.weight;
  return total;
}

std::vector<Rational> probabilities(const Mix& mix, std::size_t count) {
  const Weight total = total_of(mix);
  std::vector<Rational> result(count);
  for (const auto& [move, weight] : mix) result[move] = ratio(weight.integer(), total.integer());
  return result;
}

Mix mix_of(const std::vector<Rational>& probabilities) {
  std::vector<Weight> weights = weights_of(probabilities);
  Mix mix;
  for (std::uint32_t move = 0; move < weights.size(); ++move) {
    if (!weights[move].is_zero()) mix.push_back({move, std::move(weights[move])});
  }
  return mix;
}

}  // namespace oddsmith
