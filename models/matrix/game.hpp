// A matrix game as a state space: one simultaneous move, and an ending for each payoff.
#pragma once

#include "models/matrix/rules.hpp"
#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"
#include "solver/lp/matrix_game.hpp"

namespace oddsmith::matrix {

class MatrixGame {
 public:
  using State =
      std::uint32_t;  // the position of a payoff among the values; past them the start, a win and a loss

  // The rules outlive the game.
  explicit MatrixGame(const Rules& rules) : rules_(&rules) {}

  static Schema schema() { return {.outcomes = {"row_wins", "draw", "column_wins"}, .has_payoff = true}; }
  State start() const { return static_cast<State>(rules_->payoffs.values.size()); }
  Node<State> node(State state) const;
  State after(State /*start*/, int row, int column) const { return rules_->payoffs.cell(row, column); }

  static std::size_t index(State state) { return state; }
  std::size_t index_size() const { return start() + 3; }

 private:
  const Rules* rules_;
};

struct AnswerAndMixes {
  Answer answer;
  Equilibrium optimum;
};

// Where the game is the same for both players, they get the same mix.
// The game is solved exactly even where the query asks for bounds, which are then made from the fractions.
AnswerAndMixes solve(const Rules& rules, const Query& query = {});

}  // namespace oddsmith::matrix
