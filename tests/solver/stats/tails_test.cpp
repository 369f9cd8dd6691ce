#include "solver/stats/tails.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numbers>

namespace oddsmith {
namespace {

TEST(Tails, TheBinomialPValueIsTwiceTheSmallerTail) {
  EXPECT_NEAR(binomial_p_value(10, {9, 9}, {0.5, 0.5}), 2 * 11 / 1024.0, 1e-12);
  EXPECT_NEAR(binomial_p_value(3, {0, 0}, {0.9, 0.9}), 2 * 0.001, 1e-12);
  EXPECT_EQ(binomial_p_value(10, {5, 5}, {0.5, 0.5}), 1);
}

TEST(Tails, ARangeOfCountsIsJudgedByItsBestCount) {
  EXPECT_NEAR(binomial_p_value(10, {0, 1}, {0.5, 0.5}), 2 * 11 / 1024.0, 1e-12);
  EXPECT_EQ(binomial_p_value(10, {1, 9}, {0.5, 0.5}), 1);
}

TEST(Tails, ATrillionTrialsGiveTheNormalTail) {
  const std::uint64_t three_deviations_up = 500'000'000'000 + 1'500'000;
  EXPECT_NEAR(binomial_p_value(1'000'000'000'000, {three_deviations_up, three_deviations_up}, {0.5, 0.5}),
              std::erfc(3 / std::numbers::sqrt2), 1e-7);
}

TEST(Tails, TheIntervalForNoSuccessesHasAClosedForm) {
  const ChanceRange interval = confidence_interval(20, 0, 0.95);
  EXPECT_EQ(interval.least, 0);
  EXPECT_NEAR(interval.most, 1 - std::pow(0.025, 1.0 / 20), 1e-12);
  EXPECT_NEAR(confidence_interval(20, 20, 0.95).least, std::pow(0.025, 1.0 / 20), 1e-12);
}

TEST(Tails, ChernoffsBoundForACoinIsItsRelativeEntropy) {
  const std::array<Atom, 2> coin = {{{0, 0.5}, {1, 0.5}}};
  const double entropy = 0.7 * std::log(0.7 / 0.5) + 0.3 * std::log(0.3 / 0.5);
  EXPECT_NEAR(mean_p_value(100, {0.7, 0.8}, coin), 2 * std::exp(-100 * entropy), 1e-9);
  EXPECT_NEAR(bounded_mean_p_value(100, {-0.4, -0.4}, {-1, 1}, {0, 0}), 2 * std::exp(-100 * entropy), 1e-9);
  EXPECT_NEAR(mean_p_value(10, {1, 1}, coin), 2 / 1024.0, 1e-9);
}

TEST(Tails, TheDetectableShiftNearsTheNormalOne) {
  const double quantiles = 3.2905 + 1.2816;  // at 1 - 0.001/2 and at 0.9
  EXPECT_NEAR(detectable_shift(1'000'000, 0.5, 0.001), quantiles * 0.5 / 1000, 3e-6);
  EXPECT_NEAR(detectable_shift(1'000'000'000'000, 0.5, 0.001), quantiles * 0.5 / 1e6, 1e-9);
  EXPECT_EQ(detectable_shift(5, 0.5, 0.001), 1);
}

}  // namespace
}  // namespace oddsmith
