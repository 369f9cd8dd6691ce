// Seeded games with hidden information, and a check of their strategies that shares no code with the solver.
#pragma once

#include <vector>

#include "solver/dp/answer.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith {

// A game given state by state. The start is state 0.
struct ViewedGame {
  using State = int;

  struct Listed {
    Node<int> node;
    int maximizer_sees = 0;
    int minimizer_sees = 0;
    std::vector<int> cells{};  // row by row
  };

  std::vector<Listed> states;

  static Schema schema() { return {{"a", "b"}, {"x"}, true}; }
  static int start() { return 0; }
  Node<int> node(int state) const { return states[state].node; }
  int after(int state, int row, int column) const {
    return states[state].cells[row * std::get<Simultaneous>(states[state].node).columns + column];
  }
  int view(int state, Player player) const {
    return player == Player::maximizer ? states[state].maximizer_sees : states[state].minimizer_sees;
  }
};

struct TreeShape {
  int layers = 5;
  int width = 6;      // states in a layer
  int views = 2;      // in a layer; 0 for one a state, so that everything is seen
  bool wild = false;  // odds of up to a million to 1, and payoffs from 1e-12 to 1e12 apart
};

ViewedGame random_viewed_game(const TreeShape& shape, Random& random);

// The payoff of the player's best reply to the opponent's strategy in the answer. Throws if that strategy has
// a gap, or a mix that is no distribution.
Rational best_reply_payoff(const ViewedGame& game, const Answer& answer, Player player);

}  // namespace oddsmith
