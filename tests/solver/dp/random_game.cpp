#include "tests/solver/dp/random_game.hpp"

namespace oddsmith {
namespace {

constexpr int endings = 3;

struct Dealer {
  const Recipe& recipe;
  Random& random;
  int offset = recipe.cycles ? 0 : 2;

  Measures measures() {
    return random.below(2) == 0 ? Measures{} : Measures{random.below(3), random.below(4) - offset};
  }

  int next(int state) {
    if (recipe.cycles) return random.below(recipe.states);
    return state + 1 + random.below(random.below(4) == 0 ? recipe.states - state - 1 : endings);
  }

  Choice<int> choice(int state, Player player) {
    Choice<int> node{player};
    for (int move = 1 + random.below(3); move > 0; --move) node.moves.push_back({next(state), measures()});
    return node;
  }

  Chance<int> chance(int state) {
    Chance<int> node{{{1 + random.below(3), next(state), measures()}}};
    for (int branch = random.below(4); branch > 0; --branch) {
      const bool huge = !recipe.cycles && random.below(20) == 0;
      node.branches.push_back(
          {huge ? Weight(power(7, 30)) : Weight(random.below(4)), next(state), measures()});
    }
    return node;
  }

  Simultaneous simultaneous(int state, std::vector<std::vector<int>>& matrix) {
    Simultaneous node{1 + random.below(4U), 1 + random.below(4U), measures()};
    matrix.assign(node.rows, std::vector<int>(node.columns));
    for (std::vector<int>& row : matrix) std::ranges::generate(row, [&] { return next(state); });
    return node;
  }

  Terminal terminal(int outcome) {
    const int top = random.below(5) - offset;
    return {outcome, ratio(top, 1 + random.below(3)), measures()};
  }
};

}  // namespace

ListedGame random_game(const Recipe& recipe, Random& random) {
  Dealer dealer{recipe, random};
  ListedGame game{{}, std::vector<std::vector<std::vector<int>>>(recipe.states)};
  for (int state = 0; state < recipe.states - endings; ++state) {
    const int kind = random.below(5);
    if (kind < 2 && recipe.choices) {
      game.nodes.emplace_back(dealer.choice(state, kind == 0 ? Player::maximizer : Player::minimizer));
    } else if (kind == 2 && recipe.simultaneous) {
      game.nodes.emplace_back(dealer.simultaneous(state, game.matrices[state]));
    } else {
      game.nodes.emplace_back(dealer.chance(state));
    }
  }
  for (int outcome = 0; outcome < endings; ++outcome) game.nodes.emplace_back(dealer.terminal(outcome));
  return game;
}

}  // namespace oddsmith
