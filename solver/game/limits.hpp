#pragma once

#include <cstddef>
#include <string_view>

namespace oddsmith {

inline constexpr std::size_t most_states_ever = std::size_t{1} << 27;  // whatever the limit says

// Past these, the solver throws LimitError.
struct Limits {
  std::size_t max_states = 20'000'000;
  std::size_t max_bytes = std::size_t{2} << 30;  // of the exact numbers held at one time
};

// Refuses at once a game that is known to have about `states` states, if those are too many.
void require_states(double states, const Limits& limits, std::string_view way_round = "use `simulate`");

// Likewise for an exact answer whose fractions grow with the game's `size`, in a `unit` such as "armies".
void require_short_fractions(double states, double size, std::string_view unit, const Limits& limits);

}  // namespace oddsmith
