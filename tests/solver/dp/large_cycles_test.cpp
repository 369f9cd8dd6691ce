#include <gtest/gtest.h>

#include "solver/dp/solution.hpp"
#include "tests/solver/dp/random_game.hpp"

namespace oddsmith {
namespace {

// A step leads to three states at random, so that elimination fills in. Whatever the state, once in `stay`
// steps the game ends: in "a" with chance 1/3, and otherwise in "b".
ListedGame tangle(int size, int stay, Random& random) {
  ListedGame game;
  for (int state = 0; state < size; ++state) {
    Chance<int> chance{{{2, size, {1}}, {4, size + 1, {1}}}};
    const int share = 1 + random.below(3);
    chance.branches.push_back({(stay - 1) * share, (state + 1) % size, {1}});
    chance.branches.push_back({(stay - 1) * 2, random.below(size), {1}});
    chance.branches.push_back({(stay - 1) * (4 - share), random.below(size), {1}});
    game.nodes.emplace_back(std::move(chance));
  }
  game.nodes.emplace_back(Terminal{0, 1});
  game.nodes.emplace_back(Terminal{1});
  return game;
}

TEST(LargeCycles, ATangleGetsNarrowBoundsHoweverSeldomItIsLeft) {
  Random random(1);
  for (const int stay : {3, 1000, 10'000'000}) {
    const Answer answer = solve(tangle(4000, stay, random), {.arithmetic = Arithmetic::bounds});
    EXPECT_TRUE(answer.outcome("a").contains(ratio(1, 3)));
    EXPECT_TRUE(answer.outcome("a").is_narrow());
    EXPECT_TRUE(answer.expectation("x").contains(stay));
  }
}

TEST(LargeCycles, BoundsOnUnevenTanglesHoldTheFractions) {
  for (int seed = 0; seed < 3; ++seed) {
    Random random(seed);
    ListedGame game = tangle(350, 2 + 40 * seed, random);
    for (int state = 0; state < 350; ++state) {
      auto& branches = std::get<Chance<int>>(game.nodes[state]).branches;
      branches[0].weight = 1 + random.below(9);
      branches[2].measures = {random.below(7) - 3};
    }
    const Answer exact = solve(game, {.arithmetic = Arithmetic::exact});
    Solution rough(game, {.arithmetic = Arithmetic::bounds}, std::array{0, 1});
    for (const Answer& bounds : {rough.answer(0), solve(game, {.arithmetic = Arithmetic::bounds})}) {
      EXPECT_TRUE(bounds.outcome("a").contains(exact.outcome("a").exact()));
      EXPECT_TRUE(bounds.expectation("x").contains(exact.expectation("x").exact()));
    }
  }
}

TEST(LargeCycles, AutomaticArithmeticGivesBoundsWhereFractionsPassTheAllowance) {
  Random random(2);
  const ListedGame game = tangle(100, 5, random);
  const Answer exact = solve(game);
  EXPECT_EQ(exact.outcome("a"), Value(ratio(1, 3)));
  EXPECT_FALSE(exact.has_slow_fractions);
  const Answer bounds = solve(game, {.allowance = std::make_shared<Allowance>(1000)});
  EXPECT_TRUE(bounds.has_slow_fractions);
  EXPECT_FALSE(bounds.outcome("a").is_exact());
  EXPECT_TRUE(bounds.outcome("a").contains(ratio(1, 3)));
}

TEST(LargeCycles, WhereverTheAllowanceEndsTheBoundsHoldTheFractions) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const ListedGame game = random_game({.states = 25, .choices = true, .cycles = true}, random);
    Solution exact(game, {.arithmetic = Arithmetic::exact});
    Solution rushed(game, {.allowance = std::make_shared<Allowance>(std::pow(1.25, seed))});
    EXPECT_TRUE(rushed.answer().payoff->contains(exact.answer().payoff->exact()));
    EXPECT_TRUE(rushed.value(0).value.contains(exact.value(0).value.exact()));
  }
}

TEST(LargeCycles, FractionsThatWouldTakeLongAreNotBegun) {
  Random random(3);
  const Answer answer = solve(tangle(30'000, 5, random));
  EXPECT_TRUE(answer.has_slow_fractions);
  EXPECT_TRUE(answer.outcome("a").contains(ratio(1, 3)));
}

}  // namespace
}  // namespace oddsmith
