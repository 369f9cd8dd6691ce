// Which number system does the work. Each either keeps its promise or gives up, and the next takes over.
#pragma once

#include <vector>

#include "solver/dp/answer.hpp"
#include "solver/dp/arithmetic.hpp"
#include "solver/game/graph.hpp"

namespace oddsmith {

// Exact values may not pass this many bits where players move at once: each further layer takes far longer.
inline constexpr std::size_t max_exact_bits = 1 << 20;

// The rungs to try on this graph, cheapest first. Only a game whose fractions may explode, as those of
// matrix games do, should keep `automatic` as its arithmetic.
std::vector<Rung> ladder_for(const Graph& graph, Arithmetic arithmetic);

// The number system of `short_fractions`, and of the last rung.
Fractions fractions_for(Rung rung, const Graph& graph);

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
