#include <gtest/gtest.h>

#include <numeric>

#include "solver/dp/solution.hpp"
#include "solver/error.hpp"
#include "solver/linear/residue.hpp"
#include "tests/solver/dp/random_game.hpp"

namespace oddsmith {
namespace {

using Rows = std::vector<std::vector<Rational>>;

// The step probabilities once each choice is fixed.
Rows steps_under(const ListedGame& game, const std::vector<int>& moves) {
  Rows steps(game.nodes.size(), std::vector<Rational>(game.nodes.size()));
  for (std::size_t s = 0; s < steps.size(); ++s) {
    if (const auto* choice = std::get_if<Choice<int>>(&game.nodes[s]))
      steps[s][choice->moves[moves[s]].next] = 1;
    if (const auto* chance = std::get_if<Chance<int>>(&game.nodes[s])) {
      Integer total;
      for (const auto& branch : chance->branches) total += branch.weight.integer();
      for (const auto& branch : chance->branches)
        steps[s][branch.next] += ratio(branch.weight.integer(), total);
    }
  }
  return steps;
}

// Dense Gauss-Jordan elimination on x = payoff + steps x. A state that only leads back to itself pays 0.
Rational payoff_under(const ListedGame& game, const std::vector<int>& moves) {
  Rows rows = steps_under(game, moves);
  for (std::size_t s = 0; s < rows.size(); ++s) {
    const auto* terminal = std::get_if<Terminal>(&game.nodes[s]);
    rows[s].push_back(terminal == nullptr ? 0 : terminal->payoff);
  }
  for (std::size_t s = 0; s < rows.size(); ++s) {
    const Rational leaves = 1 - std::exchange(rows[s][s], 0);
    for (Rational& x : rows[s]) x = leaves == 0 ? 0 : x / leaves;
    for (std::vector<Rational>& row : rows) {
      const Rational through = std::exchange(row[s], 0);
      for (std::size_t t = 0; through != 0 && t < row.size(); ++t) row[t] += through * rows[s][t];
    }
  }
  return rows[0].back();
}

// The best that `player` can do by any pure strategy, where `judge` says what a strategy is worth.
Rational best_of_all(const ListedGame& game, Player player, std::vector<int>& moves,
                     const std::function<Rational()>& judge, std::size_t from = 0) {
  if (from == moves.size()) return judge();
  const auto* choice = std::get_if<Choice<int>>(&game.nodes[from]);
  if (choice == nullptr || choice->player != player) return best_of_all(game, player, moves, judge, from + 1);
  std::vector<Rational> results;
  for (moves[from] = 0; moves[from] < std::ssize(choice->moves); ++moves[from]) {
    results.push_back(best_of_all(game, player, moves, judge, from + 1));
  }
  return player == Player::maximizer ? std::ranges::max(results) : std::ranges::min(results);
}

Rational against_best_reply(const Solution<ListedGame>& solution, Player replying) {
  const ListedGame& game = solution.game();
  std::vector<int> moves(game.nodes.size());
  for (int state = 0; state < std::ssize(moves); ++state) {
    if (solution.states().find(state) && std::holds_alternative<Choice<int>>(game.nodes[state]))
      moves[state] = static_cast<int>(solution.move(state));
  }
  return best_of_all(game, replying, moves, [&] { return payoff_under(game, moves); });
}

TEST(Cycles, TheValueIsTheBestOfAllPureStrategiesAndTheStrategiesAchieveIt) {
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const ListedGame game = random_game({.states = 10, .choices = true, .cycles = true}, random);
    std::vector<int> moves(game.nodes.size());
    const Rational value = best_of_all(game, Player::maximizer, moves, [&] {
      return best_of_all(game, Player::minimizer, moves, [&] { return payoff_under(game, moves); });
    });
    Solution exact(game);
    const Answer answer = exact.answer();
    EXPECT_EQ(answer.payoff, Value(value));
    EXPECT_EQ(std::accumulate(answer.outcomes.begin(), answer.outcomes.end(), Value()), Value(1));
    Solution rough(game, {.arithmetic = Arithmetic::bounds});
    const Value bounds = *rough.answer().payoff;
    EXPECT_TRUE(bounds.contains(value));
    for (const Player replying : {Player::maximizer, Player::minimizer}) {
      EXPECT_EQ(against_best_reply(exact, replying), value);
      EXPECT_TRUE(bounds.contains(against_best_reply(rough, replying)));
    }
  }
}

TEST(Cycles, ExactImprovementSeesWhatDoublesCannot) {
  const Rational a_little_more = 1 + ratio(1, power(10, 30));
  const ListedGame game{{Choice<int>{Player::maximizer, {{0}, {2}, {1}}}, Chance<int>{{{1, 0}, {1, 3}}},
                         Terminal{0, 1}, Terminal{1, a_little_more}}};
  EXPECT_EQ(solve(game).payoff, Value(a_little_more));
}

TEST(Cycles, DistributionsAgreeWithTheMeansOnRandomChains) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const Answer answer = solve(random_game({.states = 6, .cycles = true}, random), {.distributions = true});
    for (const int m : {0, 1}) {
      const Distribution& distribution = answer.distributions[m];
      Value total = distribution.more.value_or(Value());
      Value mean;
      for (const auto& [amount, probability] : distribution.values) {
        total = total + probability;
        mean = mean + probability * amount;
      }
      EXPECT_EQ(total, Value(1)) << seed;
      if (!answer.means[m]) continue;
      EXPECT_NEAR(mean.approx(), answer.means[m]->approx(), 1e-5) << seed;
    }
  }
}

// Every state leads to every other and to two ends, so elimination fills in at once.
ListedGame dense_chain(int size, Random& random) {
  ListedGame game;
  for (int state = 0; state < size; ++state) {
    Chance<int> chance;
    for (int next = 0; next < size + 2; ++next) chance.branches.push_back({1 + random.below(1000), next});
    game.nodes.emplace_back(std::move(chance));
  }
  game.nodes.emplace_back(Terminal{0, ratio(1, 3), {1}});
  game.nodes.emplace_back(Terminal{1, -2});
  return game;
}

void expect_dense_elimination_to_agree(const ListedGame& game) {
  const Rational payoff = payoff_under(game, {});
  const Value first_end((payoff + 2) / ratio(7, 3));
  const Answer answer = solve(game, {.distributions = true});
  EXPECT_EQ(answer.payoff, Value(payoff));
  EXPECT_EQ(answer.outcome("a"), first_end);
  EXPECT_EQ(answer.distribution("x").values.at(1), first_end);
}

TEST(Cycles, ADenseCycleIsLiftedToTheExactAnswer) {
  for (int seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    expect_dense_elimination_to_agree(dense_chain(4 + seed, random));
  }
}

TEST(Cycles, ADenseCycleIsSolvedWhereThePrimeDividesATotal) {
  Random random(1);
  ListedGame game = dense_chain(6, random);
  auto& branches = std::get<Chance<int>>(game.nodes[0]).branches;
  Integer rest = Residue::prime;
  for (const auto& branch : std::span(branches).subspan(1)) rest -= branch.weight.integer();
  branches[0].weight = rest;
  expect_dense_elimination_to_agree(game);
}

// From state 0, `length` steps up win and one step down loses. A step is up 18 times in 37.
ListedGame roulette(int length) {
  ListedGame game;
  for (int i = 0; i < length; ++i)
    game.nodes.emplace_back(Chance<int>{{{18, i + 1}, {19, i == 0 ? length + 1 : i - 1}}});
  game.nodes.emplace_back(Terminal{0, 1});
  game.nodes.emplace_back(Terminal{1});
  return game;
}

TEST(Cycles, BoundsStayNarrowAlongALineWithoutExactNumbers) {
  constexpr int length = 3000;
  const Value bounds =
      solve(roulette(length), {.arithmetic = Arithmetic::bounds, .limits = {.max_bytes = 2 << 20}})
          .outcome("b");
  const Rational odds = ratio(power(19, length + 1), power(18, length + 1));
  EXPECT_TRUE(bounds.contains(1 - ratio(1, 18) / (odds - 1)));
}

TEST(Cycles, AnImprovementCrossesAPlateau) {
  // To walk on is to win in the end, but far from the goal that is no better than quitting until others walk
  // too.
  constexpr int length = 400;
  ListedGame game;
  for (int i = 0; i < length; ++i) {
    game.nodes.emplace_back(Choice<int>{Player::maximizer, {{2 * length + 1}, {2 * i + 1}}});
    game.nodes.emplace_back(Chance<int>{{{1, 2 * i + 2}, {1, std::max(2 * i - 2, 0)}}});
  }
  game.nodes.emplace_back(Terminal{0, 1});
  game.nodes.emplace_back(Terminal{1, ratio(1, 2)});
  EXPECT_EQ(solve(game).outcome("a"), Value(1));
}

TEST(Cycles, AnExactDistributionWithTooLongATailIsRefused) {
  const ListedGame game{{Chance<int>{{{999, 0, {1}}, {1, 1}}}, Terminal{}}};
  EXPECT_THROW(solve(game, {.distributions = true, .limits = {.max_bytes = 64 << 20}}), LimitError);
}

TEST(Cycles, TossingUntilHeadsIsGeometricAndCutWhereABillionthRemains) {
  const Answer answer =
      solve(ListedGame{{Chance<int>{{{1, 0, {1, -1}}, {1, 1, {1, -1}}}}, Terminal{0, 0, {0, 500}}}},
            {.distributions = true});
  EXPECT_EQ(answer.expectation("x"), Value(2));
  ASSERT_EQ(answer.distribution("x").values.size(), 30);  // 2^-30 is the first power below 1e-9
  ASSERT_EQ(answer.distribution("y").values.size(), 30);
  for (const auto& [tosses, probability] : answer.distribution("x").values) {
    EXPECT_EQ(probability, Value(ratio(1, power(2, tosses))));
    EXPECT_EQ(answer.distribution("y").values.at(500 - tosses), probability);
  }
  EXPECT_EQ(answer.distribution("x").more, Value(ratio(1, power(2, 30))));
}

TEST(Cycles, AMeasureThatRisesAndFallsGetsBounds) {
  // A walk that stops with chance 1/3 at each step ends at 0 with probability 1 / sqrt(5).
  const Answer answer = solve(ListedGame{{Chance<int>{{{1, 0, {1}}, {1, 0, {-1}}, {1, 1}}}, Terminal{}}},
                              {.distributions = true});
  const Value& at_zero = answer.distribution("x").values.at(0);
  EXPECT_LT(at_zero.lower() * at_zero.lower(), ratio(1, 5));
  EXPECT_GT(at_zero.upper() * at_zero.upper(), ratio(1, 5));
}

TEST(Cycles, AMeasureCountedForEverHasNoMean) {
  const Answer answer =
      solve(ListedGame{{Chance<int>{{{1, 1, {0, 2}}, {3, 2}}}, certainly(1, {1}), Terminal{}}});
  EXPECT_EQ(answer.outcome(never_ends), Value(ratio(1, 4)));
  EXPECT_FALSE(answer.means[0]);
  EXPECT_EQ(answer.expectation("y"), Value(ratio(1, 2)));
}

TEST(Cycles, ANegativePayoffIsRefusedOnlyWherePlayCanBeEndless) {
  EXPECT_THROW(solve(ListedGame{{Choice<int>{Player::maximizer, {{0}, {1}}}, Terminal{0, -1}}}), InputError);
  EXPECT_EQ(solve(ListedGame{{Chance<int>{{{1, 0}, {1, 1}}}, Terminal{0, -1}}}).payoff, Value(-1));
}

TEST(Cycles, ASimultaneousStateOnACycleIsRefused) {
  EXPECT_THROW(solve(ListedGame{{Simultaneous{1, 2}, Terminal{}}, {{{0, 1}}}}), InputError);
}

}  // namespace
}  // namespace oddsmith
