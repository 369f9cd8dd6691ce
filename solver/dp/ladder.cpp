#include "solver/dp/ladder.hpp"

#include "solver/dp/shared_denominator.hpp"
#include "solver/error.hpp"

namespace oddsmith {

std::vector<Rung> ladder_for(const Graph& graph, Arithmetic arithmetic) {
  std::vector<Rung> ladder;
  if (arithmetic == Arithmetic::automatic) ladder.push_back(Rung::short_fractions);
  if (arithmetic != Arithmetic::exact) {
    // Over many matrices, doubles are much faster, and as a rule precise enough.
    if (graph.simultaneous_count() > 1) ladder.push_back(Rung::doubles);
    ladder.push_back(Rung::long_doubles);
    if (graph.cycles().empty()) ladder.push_back(Rung::fixed_point);
  }
  // Exact numbers are bounds too.
  if (graph.simultaneous_count() == 0 && SharedDenominator::suits(graph))
    ladder.push_back(graph.cycles().empty() ? Rung::layered : Rung::common_denominator);
  ladder.push_back(Rung::fractions);
  return ladder;
}

Fractions fractions_for(Rung rung, const Graph& graph) {
  if (rung == Rung::short_fractions) return Fractions(automatic_bits);
  return Fractions(graph.simultaneous_count() > 1 ? max_exact_bits : SIZE_MAX);
}

void refuse_long_fractions(Arithmetic arithmetic) {
  throw LimitError(
      message("an exact fraction is past the limit of {} KiB of memory", max_exact_bits / 8 / 1024),
      {message(arithmetic == Arithmetic::exact ? "use {arithmetic=bounds}" : "use smaller payoffs")});
}

}  // namespace oddsmith
