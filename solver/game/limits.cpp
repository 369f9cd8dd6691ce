#include "solver/game/limits.hpp"

#include <fmt/core.h>

#include "solver/error.hpp"

namespace oddsmith {

void require_states(double states, const Limits& limits, std::string_view way_round) {
  if (states <= static_cast<double>(limits.max_states)) return;
  throw LimitError(
      fmt::format("this game has about {:.2g} states, past the limit of {}; raise --max-states, or {}",
                  states, limits.max_states, way_round));
}

}  // namespace oddsmith
