#include <gtest/gtest.h>

#include "tests/api/asking.hpp"

namespace oddsmith::api {
namespace {

TEST(AnswerText, ShowsTheRulesTheFractionsAndBars) {
  EXPECT_EQ(asked("werewolf --players 6").out,
            "Werewolf: 6 players, 1 wolf (night first, uniform vote, win by elimination)\n\n"
            "  wolves win     8/15   53.33%  ████████████████\n"
            "  village wins   7/15   46.67%  ██████████████\n\n"
            "  expected days        9/5    1.80\n"
            "  expected survivors   28/15  1.87\n");
}

TEST(AnswerText, NeverShowsTheNearlyCertainAsCertain) {
  const std::string text = asked("risk --attackers 60 --defenders 2").out;
  EXPECT_TRUE(mentions(text, ">99.99%") && mentions(text, "<0.01%") && mentions(text, "--get attacker_wins"))
      << text;
}

TEST(AnswerText, GetPrintsOneNumberAlone) {
  EXPECT_EQ(asked("werewolf --players 006 --get wolves_win").out, "8/15\n");
  EXPECT_EQ(asked("werewolf --players 6 --get survivors --digits 3").out, "1.867\n");
  EXPECT_EQ(asked("werewolf --players 6 --get wolves_win --digits 3 --arithmetic bounds").out,
            "0.533 0.534\n");
}

TEST(AnswerJson, HasTheRulesThatApplyWithDefaultsAndImplications) {
  EXPECT_EQ(asked("werewolf --villagers 5 --wolves 2 --catch 25% --json").json()["parameters"],
            nlohmann::json::parse(R"({"players": 7, "villagers": 5, "wolves": 2, "win": "elimination",
                                      "start": "night", "vote": "constant", "catch": "1/4"})"));
}

TEST(AnswerJson, RisksDefenceIsPlainCountsOfDice) {
  const auto defence = asked("risk-roll --defence optimal --json").json()["strategies"]["defender"];
  EXPECT_EQ(defence["6-3"], 2);
  EXPECT_EQ(defence["4-4"], 1);
}

TEST(Table, TheFirstAxisVariesSlowestAndWhatIsNoGameIsLeftOut) {
  const auto table = asked("table werewolf --wolves 3..4 --players 4..5 --json").json();
  EXPECT_EQ(table["axes"], nlohmann::json::array({"wolves", "players"}));
  ASSERT_EQ(table["rows"].size(), 3);
  EXPECT_EQ(table["rows"][1]["parameters"]["wolves"], 3);
  EXPECT_EQ(table["rows"][1]["parameters"]["players"], 5);
}

TEST(Table, VariesAnyRuleAndAverages) {
  EXPECT_EQ(
      asked(
          "table werewolf --players 9 --vary win=elimination,parity --mean --get wolves_win --csv --digits 3")
          .out,
      "win,wolves_win,wolves_win_exact\nelimination,0.547,35/64\nparity,0.844,27/32\nmean,0.695,89/128\n");
  EXPECT_EQ(asked("table risk-roll --vary defend-bonus=1,1+1 --json")
                .json()["rows"][1]["parameters"]["defend_bonus"],
            nlohmann::json::array({1, 1}));
}

TEST(Table, ARuleGoesOnlyToTheRowsThatItAppliesTo) {
  EXPECT_EQ(asked("table risk-roll --vary defence=max,threshold --threshold 2 --get attacker_losses").out,
            "2387/2592\n19/32\n");
}

TEST(Table, ARowThatWouldBelieItsAxesIsLeftOut) {
  EXPECT_EQ(asked("table werewolf --players 6 --vary vote=uniform,ballots --vary bloc=off,on --json")
                .json()["rows"]
                .size(),
            3);
}

TEST(FoundRules, AreShownInEveryFormat) {
  // Against one defender, three attackers win 91.6% of their battles and four 97.2%.
  const std::string search = "risk --target-odds 95% --defenders 1";
  EXPECT_EQ(asked(search + " --get attackers").out, "4\n");
  EXPECT_TRUE(mentions(asked(search + " --csv").out, "\nrule,attackers,,4,4\n"));
  EXPECT_TRUE(mentions(asked("table " + search + "..2 --csv").out, "\n1,4,"));
}

TEST(Sizes, AGrowingGameWithManyPointsIsSolved) {
  EXPECT_EQ(asked("bidding --points 300 --rounds 1 --get draw").out, "1\n");
}

TEST(Sizes, ALargePayoffHasBounds) {
  const Reply done = asked("graph - --arithmetic bounds --get payoff",
                           R"({"format": "oddsmith-game/1", "start": "s", "states": {
    "s": {"chance": [["1/3", "w"], ["2/3", "l"]]}, "w": {"outcome": "win", "payoff": 1e12}, "l": {"outcome": "loss"}}})");
  EXPECT_EQ(done.out, "333333333333.3333333333333 333333333333.3333333333334\n");
}

}  // namespace
}  // namespace oddsmith::api
