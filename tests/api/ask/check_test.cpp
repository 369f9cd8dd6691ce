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

TEST(Check, DataThatPassUnderAnotherReadingAreNotFailed) {
  // One die against two wins 55 times in 216, and then against one 15 times in 36.
  const std::string battle = "check risk --attackers 1 --defenders 2 --data - ";
  const std::string played =
      "outcome,rounds,count\ndefender_wins,1,1932\ndefender_wins,2,385\nattacker_wins,2,275\n";
  const Reply unsure = asked(battle, played);
  EXPECT_EQ(unsure.code, 2);
  EXPECT_TRUE(mentions(unsure.err, "--map 'rounds=rounds'") && mentions(unsure.err, "--map 'rounds='"))
      << unsure.err;
  EXPECT_EQ(asked(battle + "--map rounds=", played).code, 0);
  EXPECT_EQ(asked(battle + "--map rounds=rounds", played).code, 1);
  EXPECT_EQ(asked(battle, played + "attacker_wins,2,500\n").code, 1);

  const std::string six = "check werewolf --players 6 --data - ";
  const std::string grouped = "outcome,days,survivors\nwolves_win,800,800\nvillage_wins,700,700\n";
  EXPECT_EQ(asked(six, grouped).code, 2);
  EXPECT_EQ(asked(six + "--map days= survivors=count", grouped).code, 0);
  EXPECT_EQ(asked(six + "--map days=days survivors=survivors", grouped).code, 1);
  EXPECT_EQ(asked("check rps --data -", "row wins: 300\ncolumn wins: 300\nstand-offs: 300\n").code, 2);
}

TEST(Check, ACountThatWasInferredIsMarked) {
  const std::string command = "check werewolf --players 6 --detect 100% --trials 15 --observed wolves_win=8";
  EXPECT_TRUE(mentions(asked(command).out, "not counted in them: village wins."));
  EXPECT_TRUE(mentions(asked(command + " --csv").err, "not counted in them: village wins."));
  const Json cells = asked(command + " --json").json()["cells"];
  EXPECT_FALSE(cells[0].contains("inferred"));
  EXPECT_EQ(cells[1]["inferred"], true);
  EXPECT_FALSE(mentions(asked(command + " village_wins=7").out, "Inferred"));
}

TEST(Check, FewerThanFiftyTrialsCanFailButNotPass) {
  const std::string command = "check werewolf --players 6 --observed wolves_win=";
  const Reply few = asked(command + "26 --trials 49");
  EXPECT_EQ(few.code, 2);
  EXPECT_TRUE(mentions(few.err, "50 would do"));
  EXPECT_EQ(asked(command + "26 --trials 49 --detect 100%").code, 0);
  EXPECT_EQ(asked(command + "26 --trials 50").code, 0);
  EXPECT_EQ(asked(command + "0 --trials 49").code, 1);
}

TEST(Check, DetectSaysHowManyTrialsWouldDo) {
  const auto with_trials = [](int trials) {
    return asked("check werewolf --players 6 --detect 2% --trials " + std::to_string(trials) +
                 " --observed wolves_win=" + std::to_string(trials * 8 / 15));
  };
  const Reply few = with_trials(3);
  ASSERT_EQ(few.code, 2);
  const int enough = std::stoi(few.err.substr(few.err.rfind("; ") + 2));
  // By the normal approximation, ((3.29 + 1.28) / 2 / 0.02)^2 for a single test.
  EXPECT_NEAR(enough, 13'000, 2500);
  EXPECT_EQ(with_trials(enough).code, 0);
  EXPECT_EQ(with_trials(enough * 8 / 10).code, 2);
  EXPECT_EQ(asked("check werewolf --players 6 --detect 2% --trials 50 --observed wolves_win=0").code, 1);
  EXPECT_TRUE(mentions(
      asked("check werewolf --players 6 --detect 0.5% --trials 1000000 --observed wolves_win=53%").err,
      "more digits"));
}

TEST(Simulate, OddNamesAndHugePayoffsGoBackIn) {
  const Files files{{"odd", R"({"format": "oddsmith-game/1", "start": "s", "states": {
    "s": {"chance": [["1/5", "a"], ["1/5", "b"], ["1/5", "c"], ["1/5", "d"], ["1/5", "e"]]},
    "a": {"outcome": "=\u001b[0m"}, "b": {"outcome": "# two\nlines"}, "c": {"outcome": "outcome"},
    "d": {"outcome": "a|b"}, "e": {"outcome": "Total"}}})"},
                    {"huge", "1e400,-2e400\n-1e400,3e400\n"},
                    {"tiny", "1e-400,-2e-400\n-1e-400,3e-400\n"}};
  for (const std::string game : {"graph odd", "matrix huge", "matrix tiny"}) {
    for (const char* format : {" --trials 300 --json", " --trials 300 --csv"}) {
      const Reply done = asked("check " + game + " --json --data -",
                               asked("simulate " + game + format, "", files).out, files);
      ASSERT_EQ(done.code, 0) << game << format << done.err;
      EXPECT_EQ(done.json()["trials"], 300) << game << format;
    }
  }
  EXPECT_EQ(asked("check matrix huge --detect 100% --data -",
                  "outcome,payoff\nrow_wins,inf\ncolumn_wins,-1e400\n", files)
                .code,
            0);
  EXPECT_EQ(asked("check rps --data -", "outcome,payoff\nrow_wins,inf\n").code, 1);
}

TEST(Simulate, WhatItWritesGoesStraightIntoCheck) {
  for (const std::string format : {"--json", "--csv"}) {
    const std::string games = asked("simulate werewolf --players 9 --win parity --trials 2000 " + format).out;
    const Reply right = asked("check werewolf --players 9 --win parity --json --data -", games);
    EXPECT_EQ(right.json()["verdict"], "consistent");
    EXPECT_EQ(right.json()["trials"], 2000);
    EXPECT_EQ(right.err, "");
    const Reply wrong = asked("check werewolf --players 9 --data -", games);
    EXPECT_EQ(wrong.code, 1);
    EXPECT_EQ(mentions(wrong.out, "played win = parity"), format == "--json");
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
