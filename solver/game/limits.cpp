#include "solver/game/limits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/error.hpp"

namespace oddsmith {

void require_states(double states, const Limits& limits, std::string_view way_round) {
  const std::size_t limit = std::min(limits.max_states, most_states_ever);
  if (states <= static_cast<double>(limit)) return;
  throw LimitError(fmt::format("this game has about {:.2g} states, past the limit of {}; {}{}", states, limit,
                               states <= most_states_ever ? "raise --max-states, or " : "", way_round));
}

void require_short_fractions(double states, double size, std::string_view unit, const Limits& limits) {
  constexpr double size_per_state = 10'000;  // at which the limit on states also limits the time
  if (states * size <= size_per_state * static_cast<double>(limits.max_states)) return;
  throw LimitError(
      fmt::format("{:.2g} states with fractions for {:.0f} {} are past the limit for an exact answer; "
                  "use --arithmetic bounds, or raise --max-states",
                  states, size, unit));
}

}  // namespace oddsmith
