// Bounds against exact fractions, on games whose numbers differ by many orders of magnitude.
#include <gtest/gtest.h>

#include "solver/dp/solution.hpp"
#include "solver/error.hpp"
#include "tests/solver/dp/random_game.hpp"

namespace oddsmith {
namespace {

constexpr int badly_scaled_endings = 3;

// Chances go down to 1e-40 and payoffs up to 1e30, and measures have both signs. Every cycle passes through a
// draw that may end play.
class BadlyScaled {
 public:
  BadlyScaled(int seed, Recipe recipe) : random_(seed), recipe_(recipe) {}

  ListedGame game() {
    ListedGame game{{}, std::vector<std::vector<std::vector<int>>>(recipe_.states)};
    for (int state = 0; state < first_ending(); ++state) {
      const int kind = random_.below(4);
      if (kind == 0 && recipe_.choices) {
        const Player player = random_.below(2) == 0 ? Player::maximizer : Player::minimizer;
        game.nodes.emplace_back(
            Choice<int>{player, {{later(state), measures()}, {later(state), measures()}}});
      } else if (kind == 1 && recipe_.simultaneous) {
        game.nodes.emplace_back(Simultaneous{2, 2, measures()});
        game.matrices[state] = {{later(state), later(state)}, {later(state), later(state)}};
      } else {
        game.nodes.emplace_back(draw(state));
      }
    }
    for (int outcome = 0; outcome < badly_scaled_endings; ++outcome)
      game.nodes.emplace_back(Terminal{outcome, ratio(scaled(random_.below(9) - 4, 30), 3)});
    return game;
  }

 private:
  int first_ending() const { return recipe_.states - badly_scaled_endings; }
  int later(int state) { return state + 1 + random_.below(recipe_.states - state - 1); }
  // No expression draws twice, since compilers would do that in different orders.
  Integer scaled(int number, int digits) {
    if (random_.below(2) == 0) return number;
    return number * power(10, random_.below(mildness_ * digits / 4 + 1));
  }
  Measures measures() {
    const int x = random_.below(3);
    const int y = random_.below(5) - 2;
    return {x, y * (random_.below(8) == 0 ? 1'000'000L : 1L)};
  }

  Chance<int> draw(int state) {
    Chance<int> node{{{1, later(state), measures()}}};
    for (int branch = 1 + random_.below(3); branch > 0; --branch)
      node.branches.push_back({scaled(1 + random_.below(9), 40), random_.below(first_ending()), measures()});
    return node;
  }

  Random random_;
  Recipe recipe_;
  int mildness_ = 1 + random_.below(4);
};

void expect_inside(const Value& exact, const Value& bounds) {
  EXPECT_TRUE(bounds.lower() <= exact.upper() && exact.lower() <= bounds.upper()) << exact << " " << bounds;
  EXPECT_TRUE(bounds.is_narrow()) << bounds;
}

void expect_inside(const Answer& exact, const Answer& bounds) {
  for (std::size_t i = 0; i < exact.outcomes.size(); ++i)
    expect_inside(exact.outcomes[i], bounds.outcomes[i]);
  for (std::size_t m = 0; m < exact.means.size(); ++m) expect_inside(*exact.means[m], *bounds.means[m]);
  expect_inside(*exact.payoff, *bounds.payoff);
}

Query in_bounds(Query query) {
  query.arithmetic = Arithmetic::bounds;
  return query;
}

TEST(BadlyScaled, BoundsHoldOnChainsFromOneStartAndFromSeveral) {
  int proven = 0;
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    const ListedGame game = BadlyScaled(seed, {.states = 4 + seed % 8}).game();
    Query query;
    Answer exact = solve(game);
    if (seed % 3 == 0 && exact.outcome("a") != Value(0)) exact = solve(game, query = {.given = "a"});
    const Answer bounds = solve(game, in_bounds(query));
    expect_inside(exact, bounds);
    expect_inside(exact, Solution(game, in_bounds(query), std::array{0, 1}).answer(0));
    proven += bounds.number_system < NumberSystem::layered ? 1 : 0;
  }
  EXPECT_GT(proven, 200) << "too many games fell back on exact numbers to test the bounds";
}

TEST(BadlyScaled, BoundsHoldWherePlayersChoose) {
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    const ListedGame game = BadlyScaled(seed, {.states = 5 + seed % 8, .choices = true}).game();
    const Query query{.objective = seed % 2 == 0 ? "" : "y"};
    Solution exact(game, query);
    Solution bounds(game, in_bounds(query));
    expect_inside(exact.answer(), bounds.answer());
    for (int state = 0; state < std::ssize(game.nodes); ++state) {
      if (exact.states().find(state)) expect_inside(exact.value(state).value, bounds.value(state).value);
    }
  }
}

// The chain that is left when both players keep to the solution's strategies.
ListedGame as_played(const ListedGame& game, const Solution<ListedGame>& solution) {
  ListedGame chain = game;
  for (int state = 0; state < std::ssize(game.nodes); ++state) {
    const auto* round = std::get_if<Simultaneous>(&game.nodes[state]);
    if (round == nullptr || !solution.states().find(state)) continue;
    Chance<int> draw;
    for (const auto& [row, row_weight] : solution.play(state).row) {
      for (const auto& [column, weight] : solution.play(state).column)
        draw.branches.push_back({row_weight * weight, game.matrices[state][row][column], round->measures});
    }
    chain.nodes[state] = draw;
  }
  return chain;
}

TEST(BadlyScaled, BoundsHoldWhereRoundsAreReplayed) {
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    const ListedGame game = BadlyScaled(seed, {.states = 5 + seed % 4, .simultaneous = true}).game();
    Solution solution(game, in_bounds({}));
    expect_inside(solve(as_played(game, solution)), solution.answer());
  }
}

TEST(BadlyScaled, ADistributionHoldsWhereItsMeasureIsSeldomCounted) {
  for (const int digits : {1, 5, 10, 15, 20, 40}) {
    SCOPED_TRACE(digits);
    // Play circles between 0 and 1 for long, and then either counts 1 and starts again, or ends.
    const ListedGame game{{Chance<int>{{{power(10, digits), 1}, {1, 0, {1}}}},
                           Chance<int>{{{power(10, digits) + 1, 0}, {2, 2}}}, Terminal{}}};
    const Distribution exact = solve(game, {.distributions = true}).distribution("x");
    const Distribution bounds = solve(game, in_bounds({.distributions = true})).distribution("x");
    for (std::int64_t count = 0; count < 10; ++count)
      expect_inside(exact.values.at(count), bounds.values.at(count));
  }
}

TEST(BadlyScaled, ADistributionHoldsWhereADenseCycleCountsNothing) {
  constexpr int size = 40;
  Random random(5);
  ListedGame game;
  for (int state = 0; state < size; ++state) {
    Chance<int> draw{{{1, 0, {1}}, {5, size}}};
    for (int next = 0; next < size; ++next)
      draw.branches.push_back({(1 + random.below(1000)) * power(10, 12), next});
    game.nodes.emplace_back(std::move(draw));
  }
  game.nodes.emplace_back(Terminal{});
  // Wherever play leaves the cycle, it counts 1 and starts again one time in six.
  const Distribution bounds = solve(game, in_bounds({.distributions = true})).distribution("x");
  for (int count = 0; count < 10; ++count)
    expect_inside(ratio(5, power(6, count + 1)), bounds.values.at(count));
}

TEST(BadlyScaled, ACycleThatIsSeldomLeftLastsTheInverseOfThatChance) {
  for (int digits = 0; digits <= 40; ++digits) {
    const ListedGame game{{Chance<int>{{{power(10, digits) - 1, 0, {1}}, {1, 1, {1}}}}, Terminal{}}};
    expect_inside(Rational(power(10, digits)), solve(game, in_bounds({})).expectation("x"));
  }
}

}  // namespace
}  // namespace oddsmith
