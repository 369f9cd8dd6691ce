#pragma once

#include <functional>

#include "solver/game/node.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith {

// How one game ended.
struct Trial {
  int outcome = 0;
  Measures measures{};  // one for each in the schema
  double payoff = 0;
};

// Plays one game. It is called from several threads at once, each with its own Random.
using Simulator = std::function<Trial(Random&)>;

}  // namespace oddsmith
