#pragma once

#include <cstddef>
#include <string_view>

namespace oddsmith {

// Past these, the solver throws LimitError.
struct Limits {
  std::size_t max_states = 20'000'000;
  std::size_t max_bytes = std::size_t{2} << 30;  // of the exact numbers held at one time
};

// Refuses at once a game that is known to have about `states` states, if those are too many.
void require_states(double states, const Limits& limits, std::string_view way_round = "use `simulate`");

}  // namespace oddsmith
