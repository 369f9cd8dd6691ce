// What the players play for: the payoff of an ending, plus the total of the objective if there is one.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "solver/game/state_space.hpp"
#include "solver/progress.hpp"

namespace oddsmith {

struct Scoring {
  std::optional<std::size_t> objective;
  // The sign of all that endless play can add up to, and so of every infinite value.
  int sign = 1;
  bool never_negative = false;   // known only in a game with cycles
  std::vector<bool> infinite{};  // by state; empty if none is
  // For each choice of infinite value, a move that keeps it so.
  std::vector<std::pair<StateId, std::uint32_t>> infinite_moves{};

  std::int64_t reward(const Measures& step) const { return objective ? measure_of(step, *objective) : 0; }
  std::int64_t reward(const Graph& graph, Edge edge) const {
    return objective ? measure_of(graph.measures(edge), *objective) : 0;
  }
  Rational payoff(const Terminal& terminal) const { return terminal.payoff + reward(terminal.measures); }
  bool is_infinite(StateId state) const { return !infinite.empty() && infinite[state]; }

  // The choices of the player whom endless play can only favour, and those of the other.
  Kind gainer() const { return sign > 0 ? Kind::max_choice : Kind::min_choice; }
  Kind payer() const { return sign > 0 ? Kind::min_choice : Kind::max_choice; }
};

// Finds the states of infinite value. Throws InputError, naming a state, where play can be endless and the
// game is of neither kind that has a value then. No simultaneous state may lie on a cycle.
Scoring scoring_of(const Graph& graph, const StateSpace& space, std::optional<std::size_t> objective,
                   Monitor monitor);

// Throws the InputError for a game that starts in a state of infinite value.
[[noreturn]] void refuse_infinite_value(const std::string& state);

}  // namespace oddsmith
