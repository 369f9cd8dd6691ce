// Small games in turns, solved by trying every pure strategy. It shares nothing with the solver.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "solver/number/value.hpp"
#include "tests/solver/dp/random_game.hpp"

namespace oddsmith {

using PureMoves = std::vector<int>;  // by state; any number where there is no choice

// For each state, what it adds to the objective if play is caught in a set of states that holds it.
struct Recurrence {
  bool is_recurrent = false;
  bool gains = false;  // somewhere in that set
  bool loses = false;
};

std::vector<Recurrence> recurrence_under(const ListedGame& game, const PureMoves& moves,
                                         std::optional<std::size_t> objective);

// Each state's value once every choice is fixed.
std::vector<Worth> values_under(const ListedGame& game, const PureMoves& moves,
                                std::optional<std::size_t> objective);

// Calls `visit` once for each way to fill in the player's moves.
void visit_strategies(const ListedGame& game, Player player, PureMoves& moves,
                      const std::function<void()>& visit);

// For each state, the best that the player can do by any pure strategy, where `judge` says what one is worth.
std::vector<Worth> best_of_all(const ListedGame& game, Player player, PureMoves& moves,
                               const std::function<std::vector<Worth>()>& judge);

}  // namespace oddsmith
