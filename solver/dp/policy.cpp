#include "solver/dp/policy.hpp"

#include "solver/stats/random.hpp"

namespace oddsmith {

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

std::uint32_t draw_move(const Mix& mix, Random& random) {
  if (mix.size() == 1) return mix.front().move;
  const Weight total = total_of(mix);
  // Long weights are cut to their leading bits, which errs by less than any number of trials can show.
  const std::size_t cut = total.is_small() ? 0 : bit_length(total.big()) - 63;
  const auto leading = [cut](const Weight& weight) {
    return cut == 0 ? weight.small() : Weight(weight.integer() >> cut).small();
  };
  std::uint64_t ticket = random.below(leading(total));
  for (const auto& [move, weight] : mix) {
    if (ticket < leading(weight)) return move;
    ticket -= leading(weight);
  }
  return mix.back().move;
}

}  // namespace oddsmith
