#pragma once

#include <vector>

#include "solver/game/node.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith {

// A game listed state by state, starting at 0. It has three outcomes and two measures.
struct ListedGame {
  using State = int;

  std::vector<Node<int>> nodes;
  std::vector<std::vector<std::vector<int>>> matrices{};  // of the simultaneous states

  static Schema schema() { return {{"a", "b", "c"}, {"x", "y"}, true}; }
  static int start() { return 0; }
  const Node<int>& node(int state) const { return nodes[state]; }
  int after(int state, int row, int column) const { return matrices[state][row][column]; }
};

inline Chance<int> certainly(int next, Measures measures = {}) { return {{{1, next, std::move(measures)}}}; }

struct Recipe {
  int states = 30;
  bool choices = false;
  bool simultaneous = false;
  bool cycles = false;  // then no payoff or measure is negative
};

ListedGame random_game(const Recipe& recipe, Random& random);

}  // namespace oddsmith
