#include "solver/stats/fit.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "solver/error.hpp"
#include "tests/fit_summary.hpp"

namespace oddsmith {
namespace {

// Two dice; the outcome says whether the first is the higher.
Answer two_dice(int sides) {
  Answer answer{
      .schema = {.outcomes = {"not_higher", "higher", "unheard_of"}, .measures = {"first", "second"}}};
  for (int a = 1; a <= sides; ++a) {
    for (int b = 1; b <= sides; ++b)
      answer.joint.results.push_back({a > b ? 1 : 0, {a, b}, 1.0 / (sides * sides)});
  }
  answer.joint.payoffs = {JointDistribution::PayoffRange{}, JointDistribution::PayoffRange{}, std::nullopt};
  return answer;
}

// A fair game of win, draw or loss, solved as a sure draw.
Answer drawn_game() {
  Answer answer{.schema = {.outcomes = {"win", "draw", "loss"}, .has_payoff = true}, .payoff = Value(0)};
  answer.joint = {.results = {{1, {}, 1}},
                  .payoffs = {JointDistribution::PayoffRange{1, 1}, JointDistribution::PayoffRange{0, 0},
                              JointDistribution::PayoffRange{-1, -1}},
                  .other_optima = true};
  return answer;
}

Sample counted(std::uint64_t trials, Column column, const std::map<std::int64_t, CountRange>& counts) {
  Frequencies histogram{.columns = {column}};
  for (const auto& [value, count] : counts) histogram.entries[{value}].count = count;
  return {.trials = trials, .histograms = {histogram}};
}

// A multinomial draw from the answer's joint distribution, in time that does not grow with the trials.
Sample drawn_from(const Answer& answer, std::uint64_t trials, std::mt19937_64& engine) {
  Tally tally{.trials = trials};
  double chance_left = 1;
  for (const JointDistribution::Result& result : answer.joint.results) {
    const double chance = std::min(1.0, result.probability / chance_left);
    const bool last = &result == &answer.joint.results.back();
    const std::uint64_t count =
        last ? trials : std::binomial_distribution<std::uint64_t>(trials, chance)(engine);
    if (count > 0) tally.entries.push_back({{result.outcome, result.measures}, count});
    trials -= count;
    chance_left -= result.probability;
  }
  return sample_of(tally, answer.schema);
}

double share_caught(const Answer& played, const Answer& claimed, std::uint64_t trials, double alpha,
                    int runs) {
  std::mt19937_64 engine(trials);
  int caught = 0;
  for (int run = 0; run < runs; ++run)
    caught += test_fit(drawn_from(played, trials, engine), claimed).consistent(alpha) ? 0 : 1;
  return static_cast<double>(caught) / runs;
}

TEST(Fit, FalseAlarmsStayWithinAlphaAtAnyNumberOfTrials) {
  const Answer dice = two_dice(4);
  for (const std::uint64_t trials : {1, 5, 100, 100'000})
    EXPECT_LE(share_caught(dice, dice, trials, 0.1, 200), 0.1) << trials;
  EXPECT_LE(share_caught(dice, dice, 1'000'000'000'000, 0.1, 30), 0.1);
}

TEST(Fit, TheDetectableBiasIsCaughtNineTimesInTen) {
  const auto coin = [](double heads) {
    return Answer{.schema = {.outcomes = {"heads", "tails"}},
                  .joint = {.results = {{0, {}, heads}, {1, {}, 1 - heads}}}};
  };
  for (const std::uint64_t trials : {200, 100'000}) {
    const double bias = detectable_bias(test_fit(counted(trials, outcome_column, {{0, {0, 0}}}), coin(0.3)));
    EXPECT_NEAR(share_caught(coin(0.3 + bias), coin(0.3), trials, default_alpha, 2000), 0.9, 0.025);
    EXPECT_GE(share_caught(coin(0.3 - bias), coin(0.3), trials, default_alpha, 2000), 0.875);
  }
}

TEST(Fit, ASmallShiftOverManyCellsIsCaught) {
  // No cell of 100 is more than two standard deviations off, whether they slope or alternate.
  Answer die{.schema = {.outcomes = {"thrown"}, .measures = {"face"}}};
  std::map<std::int64_t, CountRange> sloping;
  std::map<std::int64_t, CountRange> alternating;
  for (std::uint64_t face = 0; face < 100; ++face) {
    die.joint.results.push_back({0, {static_cast<std::int64_t>(face)}, 0.01});
    const std::uint64_t slope = 9901 + 2 * face;
    const std::uint64_t zigzag = 9810 + face % 2 * 380;
    sloping[static_cast<std::int64_t>(face)] = {slope, slope};
    alternating[static_cast<std::int64_t>(face)] = {zigzag, zigzag};
  }
  EXPECT_FALSE(test_fit(counted(1'000'000, 0, sloping), die).consistent());
  EXPECT_FALSE(test_fit(counted(1'000'000, 0, alternating), die).consistent());
}

TEST(Fit, RightMarginsDoNotHideAWrongJointLaw) {
  const Frequencies doubles{.columns = {0, 1}, .entries = {{{1, 1}, {{50, 50}}}, {{2, 2}, {{50, 50}}}}};
  EXPECT_FALSE(test_fit({.trials = 100, .histograms = {doubles}}, two_dice(2)).consistent());
}

TEST(Fit, OneImpossibleResultFailsWithItsLine) {
  const Frequencies rows{.columns = {outcome_column, 0},
                         .entries = {{{0, 1}, {{3, 3}, 2}}, {{1, 1}, {{1, 1}, 5}}}};
  const Fit fit = test_fit({.trials = 4, .histograms = {rows}}, two_dice(6));
  EXPECT_EQ(fit.p_value, 0);
  ASSERT_TRUE(fit.impossible);
  EXPECT_EQ(fit.impossible->name, "higher, first=1");
  EXPECT_EQ(fit.impossible->line, 5);
}

TEST(Fit, ValuesNotGivenShareTheTrialsLeft) {
  EXPECT_TRUE(test_fit(counted(6000, 0, {{1, {1000, 1000}}}), two_dice(6)).consistent());
  EXPECT_FALSE(test_fit(counted(6000, 0, {{1, {1200, 1200}}}), two_dice(6)).consistent());
  EXPECT_TRUE(test_fit(counted(40, outcome_column, {{0, {20, 20}}, {1, {15, 15}}}), two_dice(6)).impossible);
}

TEST(Fit, RoundedRatesOfAFewTrialsDoNotCountTheUnseenCellsAgainstThem) {
  std::map<std::int64_t, CountRange> seen;
  for (std::int64_t face = 5; face < 60; face += 10) seen[face] = {1, 2};
  EXPECT_TRUE(test_fit(counted(7, 0, seen), two_dice(60)).consistent());
}

TEST(Fit, AMeanAloneIsTested) {
  const auto with_mean = [](long double mean) {
    return test_fit({.trials = 10'000, .means = {{0, {mean, mean}}}}, two_dice(6));
  };
  EXPECT_TRUE(with_mean(3.53).consistent());  // the standard error is 0.017
  EXPECT_FALSE(with_mean(3.58).consistent());
  EXPECT_TRUE(with_mean(6.5).impossible);
}

TEST(Fit, AResultBeyondTheCutOfAnEndlessLawIsRareButPossible) {
  Answer tosses{.schema = {.outcomes = {"heads"}, .measures = {"tosses"}}};
  for (int n = 1; n <= 8; ++n) tosses.joint.results.push_back({0, {n}, std::ldexp(1, -n)});
  tosses.joint.unlisted = std::ldexp(1, -8);
  EXPECT_TRUE(test_fit(counted(10, 0, {{1, {5, 5}}, {2, {4, 4}}, {12, {1, 1}}}), tosses).consistent());
  const Fit often = test_fit(counted(10, 0, {{1, {5, 5}}, {12, {5, 5}}}), tosses);
  EXPECT_FALSE(often.consistent());
  EXPECT_FALSE(often.impossible);
}

TEST(Fit, WithOtherOptimaOnlyTheMeanPayoffIsTested) {
  const Sample even = counted(1000, outcome_column, {{0, {510, 510}}, {2, {490, 490}}});
  EXPECT_TRUE(test_fit(even, drawn_game()).consistent());
  EXPECT_TRUE(test_fit(even, drawn_game()).payoff_only);
  EXPECT_FALSE(test_fit(even, drawn_game(), Play::as_solved).consistent());
  EXPECT_FALSE(
      test_fit(counted(1000, outcome_column, {{0, {600, 600}}, {2, {400, 400}}}), drawn_game()).consistent());
  EXPECT_FALSE(test_fit({.trials = 1000, .means = {{payoff_column, {0.2, 0.2}}}}, drawn_game()).consistent());
}

TEST(Fit, ACrossCheckTellsAFairSimulatorFromALoadedOne) {
  const auto dice = [](int second_sides) {
    return [second_sides](Random& random) {
      const int a = 1 + random.below(6);
      const int b = 1 + random.below(second_sides);
      return Trial{a > b ? 1 : 0, {a, b}};
    };
  };
  const Fit fair = cross_check(dice(6), two_dice(6), {10'000});
  EXPECT_TRUE(fair.consistent()) << summary_of(fair);
  EXPECT_FALSE(cross_check(dice(5), two_dice(6), {10'000}).consistent());
  EXPECT_THROW(cross_check(dice(6), two_dice(6), {0}), InputError);
}

}  // namespace
}  // namespace oddsmith
