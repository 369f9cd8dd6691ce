// With nothing to play for, every move is as good as any other, and the odds would be those of the first.
#pragma once

#include "solver/game/state_space.hpp"

namespace oddsmith {

// Whether the game has a payoff or an objective, or else rules that say which move is taken.
bool has_aim(const Graph& graph, const Schema& schema, const std::string& objective);

// For a game without an aim. Throws InputError, naming a state, if a decision can change how play ends or
// what it counts.
void require_idle_decisions(const Graph& graph, const StateSpace& space);

}  // namespace oddsmith
