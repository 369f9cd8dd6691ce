#include "solver/stats/trials.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

#include "solver/error.hpp"
#include "solver/parallel.hpp"

namespace oddsmith {
namespace {

Trial throw_a_die(Random& random) {
  const int face = 1 + random.below(6);
  return {.outcome = face % 2, .measures = {face}, .payoff = face / 2.0};
}

std::string faces_thrown(std::uint64_t trials, std::uint64_t seed, int threads) {
  std::string faces;
  set_thread_count(threads);
  stream_trials(
      throw_a_die, {trials, seed},
      [](const Trial& trial, std::string& text) { text += std::to_string(trial.measures[0]); },
      [&](std::string_view text) { faces += text; });
  set_thread_count(0);
  return faces;
}

TEST(Trials, DependOnTheSeedAndNotOnTheThreads) {
  const std::string faces = faces_thrown(20'001, 7, 1);
  EXPECT_EQ(faces.size(), 20'001);
  EXPECT_EQ(faces, faces_thrown(20'001, 7, 2));
  EXPECT_NE(faces, faces_thrown(20'001, 8, 1));
}

TEST(Trials, ALongerRunBeginsWithAShorterOne) {
  EXPECT_TRUE(faces_thrown(5000, 1, 2).starts_with(faces_thrown(300, 1, 2)));
}

TEST(Trials, TheTallyCountsTheTrialsThatAreStreamed) {
  const std::string faces = faces_thrown(10'000, 3, 1);
  const Tally tally = run_trials(throw_a_die, {10'000, 3});
  ASSERT_EQ(tally.entries.size(), 6);
  for (const auto& [face, count] : tally.histogram(0))
    EXPECT_EQ(count, std::ranges::count(faces, '0' + face));
  EXPECT_EQ(tally.count_of(1), std::ranges::count_if(faces, [](char face) { return (face - '0') % 2 == 1; }));
  EXPECT_EQ(tally.payoffs().at(1.5), std::ranges::count(faces, '3'));
}

TEST(Trials, ASimulatorsErrorReachesTheCaller) {
  const Simulator broken = [](Random&) -> Trial { throw InputError("no dice"); };
  EXPECT_THROW(run_trials(broken, {1000}), InputError);
}

TEST(Trials, TooManyAreRefused) { EXPECT_THROW(run_trials(throw_a_die, {max_trials + 1}), LimitError); }

}  // namespace
}  // namespace oddsmith
