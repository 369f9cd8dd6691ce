// Which number system does the work. Each either keeps its promise or gives up, and the next takes over.
#pragma once

#include <vector>

#include "solver/dp/answer.hpp"
#include "solver/dp/shared_denominator.hpp"

namespace oddsmith {

// Exact values may not pass this many bits where players move at once: each further layer takes far longer.
inline constexpr std::size_t max_exact_bits = 1 << 20;

enum class Pass : std::uint8_t { optimize, forward, backward };

// The rungs that are able to run the pass on this graph, cheapest first. Only a game whose fractions may
// explode, as those of matrix games do, should keep `automatic` as its arithmetic.
std::vector<Rung> ladder_for(Pass pass, const Graph& graph, Arithmetic arithmetic);

// The number system of `short_fractions`, and of the last rung.
Fractions fractions_for(Rung rung, const Graph& graph);

// Calls `use` with a function that makes the rung's number system. Exact numbers are bounds too, and are
// given as such unless the arithmetic is `exact`.
template <class Use>
auto with_number_system(Rung rung, const Graph& graph, Arithmetic arithmetic, const Use& use) {
  const bool as_bounds = arithmetic != Arithmetic::exact;
  if (rung == Rung::doubles) return use([] { return Bounds<double>(); });
  if (rung == Rung::long_doubles) return use([] { return Bounds<long double>(); });
  if (rung == Rung::quads) return use([] { return Bounds<Quad>(); });
  if (rung == Rung::layered) return use([&] { return Layered(graph, as_bounds); });
  if (rung == Rung::common_denominator) return use([&] { return CommonDenominator(as_bounds); });
  return use([&] { return fractions_for(rung, graph); });
}

[[noreturn]] void refuse_long_fractions(Arithmetic arithmetic);

// What `attempt(rung)` gives on the first rung that does not give up.
template <class Attempt>
auto climb(const std::vector<Rung>& ladder, Arithmetic arithmetic, const Attempt& attempt) {
  for (const Rung rung : ladder) {
    try {
      return attempt(rung);
    } catch (const Outgrown&) {
    }
  }
  refuse_long_fractions(arithmetic);
}

}  // namespace oddsmith
