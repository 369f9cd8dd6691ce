// Measures that are conditional on an outcome, and games with many measures or outcomes.
#include <gtest/gtest.h>

#include "solver/dp/solution.hpp"
#include "solver/error.hpp"
#include "solver/stats/fit.hpp"
#include "tests/solver/dp/random_game.hpp"

namespace oddsmith {
namespace {

void expect_conditional(const Answer& given, const JointDistribution& joint, std::size_t measure) {
  std::map<std::int64_t, double> chances;
  double mean = 0;
  for (const auto& [outcome, counted, probability] : joint.results) {
    if (outcome != 1) continue;
    const double chance = probability / given.outcomes[1].approx();
    chances[counted[measure]] += chance;
    mean += chance * static_cast<double>(counted[measure]);
  }
  EXPECT_NEAR(given.means[measure]->approx(), mean, 1e-7);
  Value total = given.distributions[measure].more.value_or(Value());
  EXPECT_LT(total.approx(), 1e-9);
  for (const auto& [amount, probability] : given.distributions[measure].values) {
    EXPECT_NEAR(probability.approx(), chances[amount], 1e-9);
    total = total + probability;
  }
  EXPECT_TRUE(total.contains(1));
}

TEST(Given, MeansAndDistributionsAreThoseOfTheLawGivenTheOutcome) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const ListedGame game = random_game(
        {.states = 7, .choices = true, .simultaneous = seed % 4 == 0, .cycles = seed % 2 == 1}, random);
    const Answer plain = solve(game, {.joint = true, .joint_ignores = {1}});
    if (plain.outcomes[1] == Value(0)) {
      EXPECT_THROW(solve(game, {.given = "b"}), InputError);
      continue;
    }
    const Answer given = solve(game, {.distributions = true, .given = "b"});
    EXPECT_EQ(given.given, "b");
    EXPECT_EQ(given.outcomes, plain.outcomes);
    EXPECT_EQ(given.payoff, plain.payoff);
    EXPECT_EQ(Solution(game, {.given = "b"}, std::array{0, 0}).answer(1).means, given.means);
    expect_conditional(given, plain.joint, 0);
    if (!plain.joint.other_optima)
      expect_conditional(solve(game, {.arithmetic = Arithmetic::bounds, .distributions = true, .given = "b"}),
                         plain.joint, 0);
  }
}

TEST(Given, ThePayoffKeepsTheWholeObjective) {
  const ListedGame game{{Chance<int>{{{1, 1, {2}}, {1, 2, {10}}}}, Terminal{0}, Terminal{1}}};
  const Answer answer = solve(game, {.objective = "x", .given = "a"});
  EXPECT_EQ(answer.payoff, Value(6));
  EXPECT_EQ(answer.expectation("x"), Value(2));
}

// Each coin has a measure of its own.
struct Coins {
  using State = int;

  static constexpr int count = 40;

  static Schema schema() {
    Schema schema{{"done"}};
    for (int coin = 0; coin < count; ++coin) schema.measures.push_back(std::to_string(coin));
    return schema;
  }
  static int start() { return 0; }
  static Node<int> node(int coin) {
    if (coin == count) return Terminal{};
    Measures heads(coin + 1);
    heads.back() = 1;
    return Chance<int>{{{1, coin + 1, heads}, {1, coin + 1}}};
  }
};

// Each step gains a million twice as often as it loses one, and a last fair coin adds 1 or not.
struct LongWay {
  using State = int;

  static constexpr int steps = 3'000;

  static Schema schema() { return {{"arrived"}, {"length"}}; }
  static int start() { return 0; }
  static Node<int> node(int state) {
    if (state > steps) return Terminal{0, 0, {state - steps - 1}};
    if (state == steps) return Chance<int>{{{1, steps + 1}, {1, steps + 2}}};
    return Chance<int>{{{1, state + 1, {-1'000'000}}, {2, state + 1, {1'000'000}}}};
  }
};

TEST(Measures, AMeanThatOutgrowsLongDoublesNeedsNoFractions) {
  constexpr bool are_long_doubles_quads = std::numeric_limits<long double>::digits == 113;
  const Query query{.arithmetic = Arithmetic::bounds};
  for (const Answer& answer :
       {solve(LongWay(), query), Solution(LongWay(), query, std::array{0, 1}).answer(0)}) {
    EXPECT_EQ(answer.number_system,
              are_long_doubles_quads ? NumberSystem::long_doubles : NumberSystem::quads);
    EXPECT_TRUE(answer.expectation("length").is_narrow());
    EXPECT_TRUE(answer.expectation("length").contains(1'000'000'000 + ratio(1, 2)));
  }
}

TEST(Measures, ManyIndependentOnesAreCheckedByTheirMarginals) {
  const Answer answer = solve(Coins(), {.distributions = true, .joint = true});
  EXPECT_EQ(answer.distribution("33").values.at(1), Value(ratio(1, 2)));
  const auto fit_with_last_coin_at = [&](int heads_in_ten) {
    const auto toss = [heads_in_ten](Random& random) {
      Trial trial;
      for (int coin = 1; coin <= Coins::count; ++coin)
        trial.measures.push_back(random.below(10) < (coin == Coins::count ? heads_in_ten : 5) ? 1 : 0);
      return trial;
    };
    return cross_check(toss, answer, {.trials = 1000, .seed = 1});
  };
  EXPECT_TRUE(fit_with_last_coin_at(5).consistent());
  EXPECT_FALSE(fit_with_last_coin_at(7).consistent());
}

// A ring of states, each with an even chance to end in an outcome of its own.
struct Carousel {
  using State = int;

  static constexpr int size = 1500;

  static Schema schema() { return {std::vector<std::string>(size), {}}; }
  static int start() { return 0; }
  static Node<int> node(int state) {
    if (state >= size) return Terminal{state - size};
    return Chance<int>{{{1, (state + 1) % size}, {1, state + size}}};
  }
};

TEST(Measures, ManyOutcomesOnACycleNeedLittleMemory) {
  const Answer answer = solve(Carousel(), {.limits = {.max_bytes = 8 << 20}});
  EXPECT_EQ(answer.outcomes[9], Value(ratio(power(2, Carousel::size - 10), power(2, Carousel::size) - 1)));
}

}  // namespace
}  // namespace oddsmith
