#include <gtest/gtest.h>

#include "tests/api/asking.hpp"

namespace oddsmith::api {
namespace {

using Json = nlohmann::json;

TEST(Check, ARoundedRatePassesIfSomeCountWithinItDoes) {
  const std::string command = "check werewolf --players 6 --trials 1000000 --observed wolves_win=";
  EXPECT_EQ(asked(command + "53%").code, 0);
  EXPECT_EQ(asked(command + "0.533").code, 0);
  EXPECT_EQ(asked(command + "53.0%").code, 1);
}

TEST(Check, AlphaSetsTheBar) {
  // 2.5 standard deviations above 8/15.
  const std::string command = "check werewolf --players 6 --trials 15000 --observed wolves_win=8153";
  EXPECT_EQ(asked(command).code, 0);
  EXPECT_EQ(asked(command + " --alpha 5%").code, 1);
}

TEST(Check, TheReportNamesTheRuleThatWasPlayed) {
  // Nine players: 35/64 by elimination, 27/32 by parity.
  const Reply done = asked("check werewolf --players 9 --json --observed wolves_win=27000 village_wins=5000");
  EXPECT_EQ(done.code, 1);
  const Json report = done.json();
  EXPECT_EQ(report["verdict"], "inconsistent");
  EXPECT_EQ(report["cells"][0]["expected"], 17500);
  EXPECT_EQ(report["better_fit"][0], Json({{"win", "parity"}}));
}

TEST(Check, AResultWhoseColumnsArePossibleOnlyApartFailsWithItsLine) {
  const Reply done =
      asked("check werewolf --players 6 --json --data -", "outcome,days\nwolves_win,2\n\nwolves_win,1\n");
  EXPECT_EQ(done.code, 1);
  EXPECT_EQ(done.json()["impossible"], Json({{"name", "wolves_win, days=1"}, {"line", 4}}));
  EXPECT_EQ(done.json()["cells"][0]["observed"], 2);
}

TEST(Check, ASweepHasAVerdictForEachSetUpAndOneForAll) {
  const std::string data = "Players,Villagers,Wolves,wolves_win\n6,5,1,53.3%\n9,7,2,84.4%\n09,7,2.0,84.4%\n";
  const Json report = asked("check werewolf --trials 10000 --json --data -", data).json();
  EXPECT_EQ(report["verdict"], "inconsistent");
  ASSERT_EQ(report["rows"].size(), 2);
  EXPECT_EQ(report["rows"][0]["verdict"], "consistent");
  EXPECT_EQ(report["rows"][0]["alpha"], 0.0005);
  EXPECT_EQ(report["rows"][1]["trials"], 20'000);
  EXPECT_EQ(report["rows"][1]["better_fit"][0], Json({{"win", "parity"}}));
  EXPECT_EQ(asked("check werewolf --trials 10 --data -", "players,villagers,wolves_win\n6,4,5\n").code, 2);
}

TEST(Check, ASweepMayVaryANamedRule) {
  const std::string data =
      "win,outcome,count\nElimination,wolves_win,350\nElimination,village_wins,290\n"
      "parity,wolves_win,540\nparity,village_wins,100\n";
  const Reply done = asked("check werewolf --players 9 --csv --data -", data);
  EXPECT_EQ(done.code, 0);
  EXPECT_NE(done.out.find("\nparity,640,consistent,"), std::string::npos) << done.out;
}

TEST(Simulate, WhatItWritesGoesStraightIntoCheck) {
  for (const std::string format : {"--json", "--csv"}) {
    const std::string games = asked("simulate werewolf --players 9 --win parity --trials 2000 " + format).out;
    const Reply right = asked("check werewolf --players 9 --win parity --json --data -", games);
    EXPECT_EQ(right.json()["verdict"], "consistent");
    EXPECT_EQ(right.json()["trials"], 2000);
    EXPECT_EQ(right.err, "");
    EXPECT_EQ(asked("check werewolf --players 9 --data -", games).code, 1);
  }
}

TEST(Simulate, ItNeedsANumberOfTrials) {
  EXPECT_EQ(asked("simulate werewolf --players 6").code, 2);
  EXPECT_EQ(asked("simulate werewolf --players 6 --trials 0").code, 2);
  EXPECT_EQ(asked("simulate werewolf --players 6 --trials 9000000000000000").code, 3);
}

TEST(CrossCheck, TheReportJoinsTheAnswer) {
  const Json answer = asked("werewolf --players 6 --cross-check 1500 --json").json();
  EXPECT_EQ(answer["outcomes"]["wolves_win"]["exact"], "8/15");
  EXPECT_EQ(answer["cross_check"]["verdict"], "consistent");
  EXPECT_NEAR(answer["cross_check"]["cells"][0]["expected"].get<double>(), 800, 1e-9);
}

TEST(CrossCheck, BesideOneNumberItSpeaksOnStderr) {
  const Reply done = asked("werewolf --players 6 --cross-check 1500 --get wolves_win");
  EXPECT_EQ(done.out, "8/15\n");
  EXPECT_NE(done.err.find("is consistent"), std::string::npos);
}

}  // namespace
}  // namespace oddsmith::api
