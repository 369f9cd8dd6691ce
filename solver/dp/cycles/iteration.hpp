// Value iteration from below and from above at once, rounded outward. Both ends are proven after every
// sweep, though the upper one need not come down where a player can stay for ever.
#pragma once

#include <functional>
#include <vector>

#include "solver/dp/cycles/component.hpp"
#include "solver/number/interval.hpp"

namespace oddsmith {

struct Iterated {
  std::vector<Interval<double>> values;  // by place
  std::vector<std::uint32_t> moves;      // at each choice, a move that secures the chooser's end
};

// Stops when nothing improves, or after about `effort` edges. `beyond` gives a state's value outside.
Iterated iterate_values(const Component& component, const std::function<Interval<double>(StateId)>& beyond,
                        std::size_t effort);

}  // namespace oddsmith
