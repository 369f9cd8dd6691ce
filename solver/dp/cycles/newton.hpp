// Proven bounds on the values of a cycle, given bounds on those of the states that it leads to.
#pragma once

#include <functional>
#include <vector>

#include "solver/dp/cycles/component.hpp"
#include "solver/dp/scoring.hpp"
#include "solver/number/interval.hpp"

namespace oddsmith {

// By place. A place of infinite value has nothing that means anything.
struct Enclosure {
  std::vector<Interval<double>> values;
  std::vector<std::uint32_t> moves;  // at each choice, a move that secures the chooser's end
  // The proof fails where a player does as well by keeping play going for ever. The moves are then a guess.
  bool proven = false;
};

Enclosure enclose_values(const Component& component, const Scoring& scoring,
                         const std::function<Interval<double>(StateId)>& beyond, Monitor monitor);

}  // namespace oddsmith
