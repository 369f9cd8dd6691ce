#pragma once

#include <functional>

#include "solver/dp/policy.hpp"
#include "solver/dp/query.hpp"
#include "solver/game/state_space.hpp"
#include "solver/number/value.hpp"

namespace oddsmith {

struct Optimum {
  Policy policy;
  std::function<Value(std::size_t root)> value;
};

// The first pass: from the end of play backward, each state's value and how to play there.
// Defined for Layered, Fractions and Bounds<double>.
template <class Numbers>
Optimum optimize(const Graph& graph, const StateSpace& space, const Schema& schema, Numbers numbers,
                 const Query& query);

}  // namespace oddsmith
