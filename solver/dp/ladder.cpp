#include "solver/dp/ladder.hpp"

#include "solver/error.hpp"

namespace oddsmith {
namespace {

bool is_able(const Abilities& can, Pass pass, const Graph& graph) {
  if (pass == Pass::optimize) return can.optimize;
  return (can.cycles || graph.cycles().empty()) && (can.matrices || graph.simultaneous_count() == 0) &&
         (can.backward || pass != Pass::backward);
}

bool is_worth_trying(Rung rung, Pass pass, const Graph& graph, Arithmetic arithmetic) {
  if (rung == Rung::short_fractions) return arithmetic == Arithmetic::automatic;
  // Over many matrices, doubles are much faster, and as a rule precise enough.
  if (rung == Rung::doubles) return pass == Pass::optimize || graph.simultaneous_count() > 1;
  if (rung == Rung::layered) return SharedDenominator::suits(graph);
  if (rung == Rung::common_denominator) return !graph.cycles().empty() && SharedDenominator::suits(graph);
  return true;
}

}  // namespace

std::vector<Rung> ladder_for(Pass pass, const Graph& graph, Arithmetic arithmetic) {
  std::vector<Rung> ladder;
  for (int position = 0; position <= static_cast<int>(Rung::fractions); ++position) {
    const auto rung = static_cast<Rung>(position);
    const Abilities can =
        with_number_system(rung, graph, arithmetic, [](auto make) { return decltype(make())::can; });
    if ((can.exact || arithmetic != Arithmetic::exact) && is_able(can, pass, graph) &&
        is_worth_trying(rung, pass, graph, arithmetic))
      ladder.push_back(rung);
  }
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
