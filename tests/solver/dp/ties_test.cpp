// Which of several optimal moves is played, and whether the answer says that this matters.
#include <gtest/gtest.h>

#include "solver/dp/solution.hpp"
#include "solver/error.hpp"
#include "tests/solver/dp/random_game.hpp"

namespace oddsmith {
namespace {

constexpr std::array both_arithmetics{Arithmetic::exact, Arithmetic::bounds};

// The maximizer gambles for 1 or 0, at state 1, or settles for a sure prize, at state 2.
ListedGame gamble_or_settle(std::vector<Move<int>> moves, const Rational& prize) {
  return {{Choice<int>{Player::maximizer, std::move(moves)}, Chance<int>{{{1, 3}, {10, 4}}},
           Terminal{2, prize}, Terminal{0, 1}, Terminal{1, 0}}};
}

TEST(Ties, TheFirstOfTwoEqualMovesIsPlayedUnderEitherArithmetic) {
  for (const Arithmetic arithmetic : both_arithmetics) {
    EXPECT_TRUE(solve(gamble_or_settle({{1}, {2}}, ratio(1, 11)), {arithmetic}).outcome("c").contains(0));
    EXPECT_TRUE(solve(gamble_or_settle({{2}, {1}}, ratio(1, 11)), {arithmetic}).outcome("c").contains(1));
  }
}

TEST(Ties, AMinimizerWhoCanEndTheGameAtNoLossEndsIt) {
  const ListedGame game{{Chance<int>{{{1, 1}, {2, 3}}}, Choice<int>{Player::minimizer, {{1}, {2}}},
                         Choice<int>{Player::minimizer, {{1}, {2}, {4}}}, Terminal{0, 1}, Terminal{1, 0}}};
  for (const Arithmetic arithmetic : both_arithmetics)
    EXPECT_TRUE(solve(game, {arithmetic}).outcome("b").contains(ratio(1, 3)));
}

TEST(Ties, AMinimizerWhoWouldLoseByEndingCirclesForEver) {
  const ListedGame game{{Choice<int>{Player::minimizer, {{1}, {0}}}, Terminal{0, 1}}};
  EXPECT_EQ(solve(game).outcome(never_ends), Value(1));
}

TEST(Ties, BoundsGiveTheOutcomesOfFractionsOnRandomGames) {
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const bool cycles = seed % 2 == 0;
    const ListedGame game = random_game(
        {.states = 8 + seed % 9, .choices = true, .simultaneous = !cycles, .cycles = cycles}, random);
    const Answer exact = solve(game, {Arithmetic::exact});
    const Answer bounds = solve(game, {Arithmetic::bounds});
    ASSERT_EQ(bounds.outcomes.size(), exact.outcomes.size());
    for (std::size_t o = 0; o < exact.outcomes.size(); ++o)
      EXPECT_TRUE(bounds.outcomes[o].contains(exact.outcomes[o].exact())) << o;
  }
}

TEST(Ties, AMeanDependsOnTheStrategiesWhereEqualMovesCountDifferently) {
  const ListedGame game{{Choice<int>{Player::maximizer, {{1, {1}}, {1, {2}}}}, Terminal{0, 1}}};
  EXPECT_TRUE(solve(game).depends_on_strategies);
  EXPECT_FALSE(solve(game, {.objective = "x"}).depends_on_strategies);
}

TEST(Ties, ADistributionDependsOnTheStrategiesThoughItsMeanIsPlayedFor) {
  struct WithOneMeasure : ListedGame {
    static Schema schema() { return {{"a"}, {"x"}, true}; }
  };
  const WithOneMeasure game{{{Choice<int>{Player::minimizer, {{2, {2}}, {1}}},
                              Chance<int>{{{1, 2, {1}}, {1, 2, {3}}}}, Terminal{0}}}};
  EXPECT_FALSE(solve(game, {.objective = "x"}).depends_on_strategies);
  EXPECT_TRUE(solve(game, {.distributions = true, .objective = "x"}).depends_on_strategies);
}

// The chances of winning are those of the same game for 1 or 0.
TEST(Ties, OutcomesHoldHoweverCloseThePayoffsOfWinningAndLosingLie) {
  for (int seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    ListedGame game = random_game({.states = 12, .choices = true, .simultaneous = seed % 2 == 0}, random);
    const auto pay = [&](const Rational& loss, const Rational& win) {
      for (auto& node : game.nodes) {
        if (auto* end = std::get_if<Terminal>(&node))
          *end = end->outcome == 0 ? Terminal{0, win} : Terminal{1, loss};
      }
    };
    pay(0, 1);
    const Rational truth = solve(game, {Arithmetic::exact}).outcome("a").exact();
    pay(seed % 3, seed % 3 + ratio(1, power(10, seed % 30)));
    const Value found = solve(game, {.arithmetic = Arithmetic::bounds, .settling_work = 0}).outcome("a");
    EXPECT_TRUE(found.contains(truth) && found.is_narrow()) << found << ", " << truth;
  }
}

TEST(Ties, OutcomesDependOnTheStrategiesOnlyWhereEqualMovesEndDifferently) {
  EXPECT_TRUE(solve(gamble_or_settle({{1}, {2}}, ratio(1, 11))).depends_on_strategies);
  EXPECT_FALSE(solve(gamble_or_settle({{1}, {2}}, ratio(1, 12))).depends_on_strategies);
  EXPECT_FALSE(solve(gamble_or_settle({{1}, {1}, {2}}, 0)).depends_on_strategies);
}

TEST(Ties, AnAnswerThatDoesNotDependOnTheStrategiesIsTheSameInAnyOrderOfMoves) {
  int independent = 0;
  for (int seed = 0; seed < 400; ++seed) {
    Random random(seed);
    ListedGame game = random_game({.states = 10, .choices = true, .simultaneous = true}, random);
    const Answer answer = solve(game);
    if (answer.depends_on_strategies) continue;
    ++independent;
    for (Node<int>& node : game.nodes) {
      if (auto* choice = std::get_if<Choice<int>>(&node)) std::ranges::reverse(choice->moves);
    }
    for (auto& matrix : game.matrices) {
      std::ranges::reverse(matrix);
      for (std::vector<int>& row : matrix) std::ranges::reverse(row);
    }
    const Answer reversed = solve(game);
    EXPECT_EQ(reversed.outcomes, answer.outcomes) << seed;
    EXPECT_EQ(reversed.means, answer.means) << seed;
  }
  EXPECT_GT(independent, 100);
}

struct WinOrLose {
  using State = int;

  static Schema schema() { return {{"loss", "win"}, {}}; }
  static int start() { return -1; }
  static Node<int> node(int state) {
    if (state >= 0) return Terminal{state};
    return Choice<int>{Player::maximizer, {{0}, {1}}};
  }
};

TEST(Ties, AChoiceAmongOutcomesWithNoPayoffIsBadInput) { EXPECT_THROW(solve(WinOrLose()), InputError); }

}  // namespace
}  // namespace oddsmith
