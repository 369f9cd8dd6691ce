// The matrix game at one simultaneous state, given the values of its successors.
#pragma once

#include <span>

#include "solver/dp/policy.hpp"
#include "solver/dp/query.hpp"
#include "solver/game/state_space.hpp"
#include "solver/number/interval.hpp"

namespace oddsmith {

struct Position {
  const Graph& graph;
  const StateSpace& space;
  const Policy& policy;  // known for the lower layers
  StateId state;
};

template <class Number>
struct Played {
  Number value;
  MixedPlay play;
};

Played<Rational> play_matrix(const Position& position, std::span<const Rational> values, const Query& query);

// The row strategy proves the lower bound, and the column strategy the upper one.
Played<Interval<double>> play_matrix(const Position& position, std::span<const Interval<double>> values,
                                     const Query& query);

}  // namespace oddsmith
