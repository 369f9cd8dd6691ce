// Simultaneous moves on cycles.
#include <gtest/gtest.h>

#include "solver/dp/solution.hpp"
#include "solver/error.hpp"
#include "solver/lp/matrix_game.hpp"
#include "tests/solver/dp/random_game.hpp"

namespace oddsmith {
namespace {

// State 0 is the round, which counts 1 of x; 1 is a win, and 2 a loss.
ListedGame replayed(std::vector<std::vector<int>> next, int loss = 0) {
  const Simultaneous round{
      static_cast<std::uint32_t>(next.size()), static_cast<std::uint32_t>(next[0].size()), {1}};
  return {{round, Terminal{0, 1}, Terminal{1, loss}}, {std::move(next)}};
}

TEST(Replays, RockPaperScissorsIsFairAndLastsOneAndAHalfRounds) {
  for (const int loss : {0, -1}) {
    const Answer answer =
        solve(replayed({{0, 2, 1}, {1, 0, 2}, {2, 1, 0}}, loss), {.arithmetic = Arithmetic::exact});
    EXPECT_EQ(answer.payoff, Value(ratio(1 + loss, 2)));
    EXPECT_EQ(answer.expectation("x"), Value(ratio(3, 2)));
  }
}

TEST(Replays, TheWellMakesRockUselessHereToo) {
  Solution solution(replayed({{0, 2, 1, 2}, {1, 0, 2, 1}, {2, 1, 0, 2}, {1, 2, 1, 0}}, -1));
  EXPECT_EQ(solution.answer().payoff, Value(0));
  const Rational third = ratio(1, 3);
  EXPECT_EQ(probabilities(solution.play(0).row, 4), (std::vector<Rational>{0, third, third, third}));
}

TEST(Replays, AnIrrationalValueGetsBounds) {
  // v = (1 + v) / (3 + v), so v is the root of 2, less 1.
  ListedGame game = replayed({{1, 2}, {2, 3}});
  game.nodes.emplace_back(Chance<int>{{{1, 1}, {1, 0}}});
  const Value value = *solve(game).payoff + Value(1);
  EXPECT_LT(value.lower() * value.lower(), 2);
  EXPECT_GT(value.upper() * value.upper(), 2);
  EXPECT_TRUE(value.is_narrow());
  EXPECT_THROW(solve(game, {.arithmetic = Arithmetic::exact}), LimitError);
}

TEST(Replays, AValueThatNoMixAchievesGetsMixesThatComeNear) {
  // Everett's game of hide or run against wait or throw. The rows get as near to 1 as they like, by running
  // ever more seldom.
  for (const auto& next : {std::vector<std::vector<int>>{{0, 1}, {1, 2}},
                           {{1, 0}, {2, 1}},
                           {{1, 2}, {0, 1}},
                           {{2, 1}, {1, 0}}}) {
    const Value value = *solve(replayed(next)).payoff;
    EXPECT_TRUE(value.contains(1) && value.is_narrow()) << value;
  }
}

// Two rounds of 2 by 3 moves, a draw, and three endings.
ListedGame random_replays(Random& random) {
  constexpr int states = 6;
  ListedGame game{{Simultaneous{2, 3}, Simultaneous{2, 3},
                   Chance<int>{{{1, random.below(states)}, {2, random.below(states)}}}, Terminal{0, 1},
                   Terminal{1, 0}, Terminal{2, ratio(1, 2)}}};
  game.matrices.assign(2, std::vector(2, std::vector<int>(3)));
  for (auto& matrix : game.matrices) {
    for (std::vector<int>& row : matrix) std::ranges::generate(row, [&] { return random.below(states); });
  }
  return game;
}

TEST(Replays, TheOrderOfTheMovesDoesNotChangeTheValue) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    ListedGame game = random_replays(random);
    const Value first = *solve(game).payoff;
    for (auto& matrix : game.matrices) {
      std::ranges::reverse(matrix);
      for (std::vector<int>& row : matrix) std::ranges::rotate(row, row.begin() + 1);
    }
    const Value second = *solve(game).payoff;
    EXPECT_TRUE(first.is_narrow() && second.is_narrow());
    EXPECT_TRUE(first.lower() <= second.upper() && second.lower() <= first.upper()) << first << " " << second;
  }
}

TEST(Replays, NegativePayoffsNeedMixesThatEndPlay) {
  EXPECT_THROW(solve(replayed({{0, 1}, {0, 2}}, -1)), InputError);
}

TEST(Replays, TheObjectiveCountsEveryRound) {
  // Hide and seek in two places: the seeker, who has the columns, needs two rounds on average.
  const Answer answer = solve(replayed({{2, 0}, {0, 2}}), {.objective = "x"});
  EXPECT_EQ(answer.payoff, Value(2));
}

// Shapley's iteration, with exact matrix games. Every round may end, so it converges.
double by_iteration(const ListedGame& game, int rounds) {
  std::vector<double> values(rounds);
  for (int sweep = 0; sweep < 45; ++sweep) {
    for (int state = 0; state < rounds; ++state) {
      Matrix matrix{2, 3};
      for (const std::vector<int>& row : game.matrices[state]) {
        for (const int cell : row) {
          const auto& branches = std::get<Chance<int>>(game.nodes[cell]).branches;
          const Rational& ending = std::get<Terminal>(game.nodes[branches[1].next]).payoff;
          matrix.cells.push_back(static_cast<std::uint32_t>(matrix.values.size()));
          matrix.values.push_back((from_float(values[branches[0].next]) + ending) / 2);
        }
      }
      values[state] = to_double(solve_matrix_game(matrix).value);
    }
  }
  return values[0];
}

TEST(Replays, BoundsAgreeWithValueIterationOnRandomGames) {
  constexpr int rounds = 3;
  for (int seed = 0; seed < 25; ++seed) {
    Random random(seed);
    ListedGame game{std::vector<Node<int>>(rounds, Simultaneous{2, 3})};
    for (int state = 0; state < rounds; ++state) {
      for (std::vector<int>& row : game.matrices.emplace_back(2)) {
        while (row.size() < 3) {
          row.push_back(static_cast<int>(game.nodes.size()));
          game.nodes.emplace_back(Chance<int>{{{1, random.below(rounds)}, {1, row.back() + 1}}});
          game.nodes.emplace_back(Terminal{0, random.below(9) - 4});
        }
      }
    }
    EXPECT_NEAR(solve(game).payoff->approx(), by_iteration(game, rounds), 1e-9) << seed;
  }
}

}  // namespace
}  // namespace oddsmith
