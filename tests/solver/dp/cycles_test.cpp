#include <gtest/gtest.h>

#include "solver/dp/solution.hpp"
#include "solver/error.hpp"
#include "solver/linear/residue.hpp"
#include "tests/solver/dp/brute_force.hpp"

namespace oddsmith {
namespace {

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
  const Rational payoff = values_under(game, {}, std::nullopt)[0].value.exact();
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

TEST(Cycles, ADistributionWithTooLongATailForFractionsGetsBounds) {
  const ListedGame game{{Chance<int>{{{999, 0, {1}}, {1, 1}}}, Terminal{}}};
  Query query{.arithmetic = Arithmetic::exact, .distributions = true, .limits = {.max_bytes = 64 << 20}};
  EXPECT_THROW(solve(game, query), LimitError);
  query.arithmetic = Arithmetic::automatic;
  EXPECT_TRUE(solve(game, query).distribution("x").values.at(1).contains(ratio(999, 1'000'000)));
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

TEST(Cycles, ALongBiasedWalkHasTheGamblersRuinFormulas) {
  constexpr int length = 2000;
  ListedGame game = roulette(length);
  for (int i = 0; i < length; ++i) {
    for (auto& branch : std::get<Chance<int>>(game.nodes[i]).branches) branch.measures = {1};
  }
  const Rational wins = ratio(1, 18) / (ratio(power(19, length + 1), power(18, length + 1)) - 1);
  const Rational steps = 37 * (1 - (length + 1) * wins);
  const Answer exact = solve(game);
  EXPECT_EQ(exact.outcome("a"), Value(wins));
  EXPECT_EQ(exact.expectation("x"), Value(steps));
  EXPECT_EQ(exact.number_system, NumberSystem::common_denominator);
  const Answer rough = solve(game, {.arithmetic = Arithmetic::bounds});
  EXPECT_TRUE(rough.expectation("x").contains(steps));
  EXPECT_TRUE(rough.outcome("a").contains(wins));
  EXPECT_LE(rough.number_system, NumberSystem::quads);
}

TEST(Cycles, BothPassesAgreeOnLargerRandomChains) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const ListedGame game = random_game({.states = 20 + 2 * seed, .cycles = true}, random);
    const Answer backward = Solution(game, {}, std::array{0, 1}).answer(0);
    const Answer forward = solve(game);
    EXPECT_EQ(forward.outcomes, backward.outcomes);
    EXPECT_EQ(forward.means, backward.means);
    const Answer rough = solve(game, {.arithmetic = Arithmetic::bounds});
    EXPECT_TRUE(rough.payoff->contains(backward.payoff->exact()));
    EXPECT_TRUE(!backward.means[0] || rough.means[0]->contains(backward.means[0]->exact()));
  }
}

TEST(Cycles, TooLongADistributionIsForeseen) {
  const ListedGame game{{Chance<int>{{{999'999, 0, {1}}, {1, 1}}}, Terminal{}}};
  Progress progress;
  EXPECT_THROW(solve(game, {.arithmetic = Arithmetic::bounds, .distributions = true, .progress = &progress}),
               LimitError);
  EXPECT_THROW(solve(game, {.joint = true, .progress = &progress, .joint_ignores = {1}}), LimitError);
  EXPECT_LT(progress.done, 10'000);
}

// Neller and Presser's game, with the goal left open.
struct Pig {
  struct State {
    int mover;
    int mine;
    int theirs;
    int held;
    int rolling;

    bool operator==(const State&) const = default;
  };

  int goal;

  static Schema schema() { return {{"first", "second"}, {}, true}; }
  static State start() { return {0, 0, 0, 0, 1}; }
  Node<State> node(const State& state) const {
    const auto [mover, mine, theirs, held, rolling] = state;
    if (mine + held >= goal) return Terminal{mover, 1 - mover};
    if (rolling == 0) {
      return Choice<State>{static_cast<Player>(mover),
                           {{{mover, mine, theirs, held, 1}}, {{1 - mover, theirs, mine + held, 0, 1}}}};
    }
    Chance<State> roll{{{1, {1 - mover, theirs, mine, 0, 1}}}};
    for (int die = 2; die <= 6; ++die) roll.branches.push_back({1, {mover, mine, theirs, held + die, 0}});
    return roll;
  }
};

TEST(Cycles, PigIsWorthTheSameToBothSeats) {
  Solution solution(Pig{12});
  const Rational first = solution.answer().payoff->exact();
  EXPECT_EQ(solution.value(Pig::start()).value, Value(first));
  EXPECT_EQ(solution.value({1, 0, 0, 0, 1}).value, Value(1 - first));
  EXPECT_NEAR(solve(Pig{10}).payoff->approx(), 0.7094, 5e-5);
}

}  // namespace
}  // namespace oddsmith
