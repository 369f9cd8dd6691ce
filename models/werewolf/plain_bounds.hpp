#pragma once

#include <vector>

#include "models/werewolf/rules.hpp"
#include "solver/number/interval.hpp"
#include "solver/number/value.hpp"

namespace oddsmith::werewolf {

// Proven bounds on the wolves' chance under the plain rules, for 1, 2, 3... wolves in turn. Each number needs
// only the one before it, so a search through them keeps no graph.
class PlainBounds {
 public:
  // The rules have one wolf more than at the last call, and no more villagers.
  Value with_one_more_wolf(const Rules& rules);

 private:
  std::vector<Interval<double>> by_night_;  // the chance at nightfall, by the number of villagers
};

}  // namespace oddsmith::werewolf
