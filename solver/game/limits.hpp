#pragma once

#include <cstddef>
#include <string_view>

#include "solver/message.hpp"

namespace oddsmith {

inline constexpr std::size_t most_states_ever = std::size_t{1} << 27;  // whatever the limit says

// Past these, the solver throws LimitError.
struct Limits {
  std::size_t max_states = 20'000'000;
  std::size_t max_bytes = std::size_t{2} << 30;  // of the exact numbers held at one time
};

// The way out of most limits.
inline Message use_simulate() { return message("use {command=simulate}"); }

// Refuses at once a game that is known to have about `states` states, if those are too many.
void require_states(double states, const Limits& limits, const Message& way_round = use_simulate());

// Likewise for an exact answer whose fractions grow with the game's `size`, in a `unit` such as "armies".
void require_short_fractions(double states, double size, std::string_view unit, const Limits& limits);

}  // namespace oddsmith
