#include "solver/dp/number_systems.hpp"

#include "solver/error.hpp"

namespace oddsmith {
namespace {

bool is_able(const Abilities& can, Pass pass, const Graph& graph) {
  if (pass == Pass::optimize) return can.optimize;
  return (can.cycles || graph.cycles().empty()) && (can.matrices || graph.simultaneous_count() == 0) &&
         (can.backward || pass != Pass::backward);
}

bool is_worth_trying(NumberSystem system, Pass pass, const Graph& graph, Arithmetic arithmetic) {
  if (system == NumberSystem::short_fractions) return arithmetic == Arithmetic::automatic;
  // Over many matrices, doubles are much faster, and as a rule precise enough.
  if (system == NumberSystem::doubles) return pass == Pass::optimize || graph.simultaneous_count() > 1;
  if (system == NumberSystem::layered) return SharedDenominator::suits(graph);
  if (system == NumberSystem::common_denominator)
    return !graph.cycles().empty() && SharedDenominator::suits(graph);
  return true;
}

}  // namespace

std::vector<NumberSystem> systems_for(Pass pass, const Graph& graph, Arithmetic arithmetic) {
  std::vector<NumberSystem> systems;
  for (int position = 0; position <= static_cast<int>(NumberSystem::fractions); ++position) {
    const auto system = static_cast<NumberSystem>(position);
    const Abilities can =
        with_number_system(system, graph, {}, [](auto make) { return decltype(make())::can; });
    if ((can.exact || arithmetic != Arithmetic::exact) && is_able(can, pass, graph) &&
        is_worth_trying(system, pass, graph, arithmetic))
      systems.push_back(system);
  }
  return systems;
}

Fractions fractions_for(NumberSystem system, const Graph& graph, Monitor monitor) {
  if (system == NumberSystem::short_fractions) return Fractions(monitor, automatic_bits);
  return Fractions(monitor, graph.simultaneous_count() > 1 ? max_exact_bits : SIZE_MAX);
}

void refuse_long_fractions(Arithmetic arithmetic) {
  throw LimitError(
      message("an exact fraction is past the limit of {} KiB of memory", max_exact_bits / 8 / 1024),
      {message(arithmetic == Arithmetic::exact ? "use {arithmetic=bounds}" : "use smaller payoffs")});
}

}  // namespace oddsmith
