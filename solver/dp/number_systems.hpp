// Which number system does the work. Each either keeps its promise or gives up, and the next takes over.
#pragma once

#include <vector>

#include "solver/dp/answer.hpp"
#include "solver/dp/shared_denominator.hpp"

namespace oddsmith {

// Exact values may not pass this many bits where players move at once: each further layer takes far longer.
inline constexpr std::size_t max_exact_bits = 1 << 20;

enum class Pass : std::uint8_t { optimize, forward, backward };

// The systems that are able to run the pass on this graph, cheapest first. Only a game whose fractions may
// explode, as those of matrix games do, should keep `automatic` as its arithmetic.
std::vector<NumberSystem> systems_for(Pass pass, const Graph& graph, Arithmetic arithmetic);

// The number system of `short_fractions`, and of the last system.
Fractions fractions_for(NumberSystem system, const Graph& graph, Monitor monitor);

// Calls `use` with a function that makes the system's number system. Exact numbers are bounds too, and are
// given as such unless the arithmetic is `exact`.
template <class Use>
auto with_number_system(NumberSystem system, const Graph& graph, const Query& query, const Use& use) {
  const bool as_bounds = query.arithmetic != Arithmetic::exact;
  if (system == NumberSystem::doubles) return use([] { return Bounds<double>(); });
  if (system == NumberSystem::long_doubles) return use([] { return Bounds<long double>(); });
  if (system == NumberSystem::quads) return use([] { return Bounds<Quad>(); });
  if (system == NumberSystem::layered) return use([&] { return Layered(graph, as_bounds); });
  if (system == NumberSystem::common_denominator)
    return use([&] { return CommonDenominator(query.monitor(), as_bounds); });
  return use([&] { return fractions_for(system, graph, query.monitor()); });
}

[[noreturn]] void refuse_long_fractions(Arithmetic arithmetic);

// What `attempt(system)` gives on the first system that does not give up.
template <class Attempt>
auto try_in_turn(const std::vector<NumberSystem>& systems, Arithmetic arithmetic, const Attempt& attempt) {
  for (const NumberSystem system : systems) {
    try {
      return attempt(system);
    } catch (const Outgrown&) {
    }
  }
  refuse_long_fractions(arithmetic);
}

}  // namespace oddsmith
