#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "solver/game/graph.hpp"

namespace oddsmith {

struct WeightedMove {
  std::uint32_t move;
  Weight weight;
};

// The moves that a player may make, in rising order, each with a positive weight.
using Mix = std::vector<WeightedMove>;

struct MixedPlay {
  Mix row;
  Mix column;
};

// How both players play in every state. It outlives the values that it was found with.
struct Policy {
  std::vector<std::uint32_t> moves;  // at a choice, the move; at a simultaneous state, a position in `plays`
  std::vector<MixedPlay> plays;
  std::vector<bool> tied;       // choices at which another move may be as good
  std::vector<bool> ruled_out;  // by edge: the moves that are known to be worse

  Policy() = default;
  explicit Policy(const Graph& graph)
      : moves(graph.size()), tied(graph.size()), ruled_out(graph.edge_count()) {
    plays.reserve(graph.simultaneous_count());
  }

  const MixedPlay& play(StateId state) const { return plays[moves[state]]; }
};

// The choices at which bounds have not shown the policy's move to be optimal.
struct OpenChoices {
  std::vector<bool> states;

  bool any() const { return std::find(states.begin(), states.end(), true) != states.end(); }
};

// Every move of every simultaneous state is as likely as the others.
Policy with_even_mixes(const Graph& graph);

Weight total_of(const Mix& mix);

// The probability of each of `count` moves.
std::vector<Rational> probabilities(const Mix& mix, std::size_t count);

Mix mix_of(const std::vector<Rational>& probabilities);

}  // namespace oddsmith
