#include "tests/solver/dp/random_game.hpp"

namespace oddsmith {

ListedGame random_game(const Recipe& recipe, Random& random) {
  constexpr int endings = 3;
  const int offset = recipe.cycles ? 0 : 2;
  const auto measures = [&] {
    return random.below(2) == 0 ? Measures{} : Measures{random.below(3), random.below(4) - offset};
  };
  ListedGame game{{}, std::vector<std::vector<std::vector<int>>>(recipe.states)};
  for (int state = 0; state < recipe.states - endings; ++state) {
    const auto next = [&] {
      const int later = recipe.states - state - 1;
      return recipe.cycles ? random.below(recipe.states)
                           : state + 1 + random.below(random.below(4) == 0 ? later : endings);
    };
    const int kind = random.below(5);
    if (kind < 2 && recipe.choices) {
      Choice<int> choice{kind == 0 ? Player::maximizer : Player::minimizer};
      for (int move = 1 + random.below(3); move > 0; --move) choice.moves.push_back({next(), measures()});
      game.nodes.emplace_back(choice);
    } else if (kind == 2 && recipe.simultaneous) {
      const Simultaneous moves{1 + random.below(4U), 1 + random.below(4U), measures()};
      game.matrices[state].assign(moves.rows, std::vector<int>(moves.columns));
      for (std::vector<int>& row : game.matrices[state]) std::ranges::generate(row, next);
      game.nodes.emplace_back(moves);
    } else {
      Chance<int> chance{{{1 + random.below(3), next(), measures()}}};
      for (int branch = random.below(4); branch > 0; --branch) {
        const bool huge = !recipe.cycles && random.below(20) == 0;
        chance.branches.push_back(
            {huge ? Weight(power(7, 30)) : Weight(random.below(4)), next(), measures()});
      }
      game.nodes.emplace_back(chance);
    }
  }
  for (int outcome = 0; outcome < endings; ++outcome) {
    game.nodes.emplace_back(
        Terminal{outcome, ratio(random.below(5) - offset, 1 + random.below(3)), measures()});
  }
  return game;
}

}  // namespace oddsmith
