#pragma once

#include "solver/dp/policy.hpp"
#include "solver/dp/query.hpp"
#include "solver/game/state_space.hpp"

namespace oddsmith {

// What is left of a game once both players' strategies are fixed: chance and terminal states only.
struct Chain {
  Graph graph;            // its roots stand for the game's, in order
  bool has_alternatives;  // play reaches a state where another strategy may be optimal too
};

Chain follow(const Graph& graph, const StateSpace& space, const Policy& policy, const Query& query);

}  // namespace oddsmith
