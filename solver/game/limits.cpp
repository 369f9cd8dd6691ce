#include "solver/game/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "solver/error.hpp"

namespace oddsmith {

void require_states(double states, const Limits& limits, const Message& way_round) {
  const std::size_t limit = std::min(limits.max_states, most_states_ever);
  if (states <= static_cast<double>(limit)) return;
  std::vector<Message> ways_out{way_round};
  if (states <= most_states_ever) ways_out.insert(ways_out.begin(), message("raise {max-states}"));
  throw LimitError(fmt::format("this game has about {:.2g} states, past the limit of {}", states, limit),
                   ways_out);
}

void require_short_fractions(double states, double size, std::string_view unit, const Limits& limits) {
  constexpr double size_per_state = 10'000;  // at which the limit on states also limits the time
  if (states * size <= size_per_state * static_cast<double>(limits.max_states)) return;
  throw LimitError(
      fmt::format("{:.2g} states with fractions for {:.0f} {} are past the limit for an exact answer", states,
                  size, unit),
      {message("use {arithmetic=bounds}"), message("raise {max-states}")});
}

}  // namespace oddsmith
