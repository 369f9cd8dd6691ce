// The matrix game at one simultaneous state, given the values of its successors.
#pragma once

#include <functional>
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

// Optimal mixes that play every move which any optimal mix plays, provided that the values are short
// fractions.
MixedPlay widest_play(const Position& position, std::span<const Rational> values, const Query& query);

// Whether the policy's mixes, which are optimal, are the only ones.
bool are_unique(const Position& position, std::span<const Rational> values, Monitor monitor);

// The row strategy proves the lower bound, and the column strategy the upper one.
Played<Interval<double>> play_matrix(const Position& position, std::span<const Interval<double>> values,
                                     const Query& query);

// Plays every simultaneous state of a layer, side by side, and adds it to the policy. `keep` gets each value,
// on any thread. Returns the bytes that the mixes take. Defined for Rational and Interval<double>.
template <class Number>
std::size_t play_layer(const Graph& graph, const StateSpace& space, std::size_t height,
                       std::span<const Number> values, Policy& policy, const Query& query,
                       const std::function<void(StateId, Number)>& keep);

}  // namespace oddsmith
