#include <gtest/gtest.h>

#include "tests/api/asking.hpp"

namespace oddsmith::api {
namespace {

void expect_werewolf_refuses(const std::string& rules, int code, const std::string& cause) {
  const Reply run = asked("werewolf " + rules);
  EXPECT_EQ(run.code, code) << rules;
  EXPECT_EQ(run.out, "") << rules;
  EXPECT_NE(run.err.find(cause), std::string::npos) << run.err;
}

TEST(WerewolfCommand, AnOptionImpliesTheRuleThatItNeeds) {
  const auto answer = asked("werewolf --players 7 --witch-heals first --captain --json").json();
  EXPECT_EQ(answer["parameters"]["vote"], "ballots");
  EXPECT_EQ(answer["parameters"]["roles"], nlohmann::json::array({"witch"}));
  EXPECT_EQ(answer["outcomes"]["wolves_win"]["exact"], "13/42");
}

TEST(WerewolfCommand, OtherNamesGiveTheSameAnswer) {
  EXPECT_EQ(asked("mafia --players 7 --roles cop,guard --json").out,
            asked("werewolf --players 7 --roles seer,doctor --json").out);
  expect_werewolf_refuses("--players 8 --roles seer,cop", 2, "once");
}

TEST(WerewolfCommand, WhatIsSpentAddsTheWitchToTheRoles) {
  const auto answer =
      asked("werewolf --players 7 --wolves 2 --roles seer --cleared 2 --spent cure --json").json();
  EXPECT_EQ(answer["parameters"]["roles"], nlohmann::json::array({"seer", "witch"}));
  EXPECT_EQ(answer["outcomes"]["village_wins"]["exact"], "2/5");
  expect_werewolf_refuses("--players 6 --cleared 6", 2, "--cleared 6");
  expect_werewolf_refuses("--players 8 --roles thief --spent cure", 2, "--spent");
}

TEST(WerewolfCommand, BalanceLeavesTheLeastGapBetweenTheSides) {
  // Three wolves have 42% against 48%, and four 57% against 30%.
  EXPECT_EQ(asked("werewolf --players 12 --roles seer,witch,hunter --balance --get wolves").out, "3\n");
}

TEST(WerewolfDecksCommand, ListsTheFairestUnderTheOtherRules) {
  const auto listed = asked("werewolf-decks --players 9 --box seer,witch,hunter --top 3 --json").json();
  ASSERT_EQ(listed["decks"].size(), 3);
  EXPECT_EQ(listed["decks"][1]["wolves"], 2);
  EXPECT_EQ(listed["decks"][1]["outcomes"]["wolves_win"]["exact"], "8614/19845");
  EXPECT_EQ(asked("werewolf-decks --players 5 --witch-heals self --json").json()["parameters"]["box"].size(),
            4);
  EXPECT_TRUE(mentions(asked("werewolf-decks --players 6 --box none --csv").out, "\n1,none,0.533"));
  EXPECT_TRUE(mentions(asked("werewolf-decks --players 6 --suspicion 2,1").err, "--box none"));
}

TEST(WerewolfTable, ShowsTheWolvesThatComeWithThePlayers) {
  const std::string text = asked("table werewolf --players 7..8 --win parity").out;
  EXPECT_TRUE(text.starts_with("How the odds of Werewolf depend on players, with win by parity\n")) << text;
  EXPECT_TRUE(mentions(text, "players  wolves  wolves win")) << text;
  EXPECT_TRUE(asked("table werewolf --players 7..8 --csv").out.starts_with("players,wolves_win,"));
  EXPECT_TRUE(asked("table werewolf --players 7..8 --title Mine").out.starts_with("Mine\n"));
}

TEST(WerewolfCommand, NamesWhatIsWrongWithTheRules) {
  expect_werewolf_refuses("--players 8 --roles seer,seer", 2, "once");
  expect_werewolf_refuses("--players 4 --roles seer,witch,hunter,cupid", 2, "only 3");
  expect_werewolf_refuses("--players 8 --vote uniform --captain", 2, "--vote ballots");
  expect_werewolf_refuses("--players 8 --roles seer --suspicion 2,1", 2, "--suspicion");
  expect_werewolf_refuses("--players 8 --roles seer --catch 1/3", 2, "constant");
  expect_werewolf_refuses("--players 8 --suspicion 2", 2, "two numbers");
  expect_werewolf_refuses("--players 8 --bloc --betrayal 1/2", 2, "not both");
  expect_werewolf_refuses("--players 8 --wolves 2 --balance", 2, "not both");
}

TEST(WerewolfCommand, PointsPastItsLimitsToTheSimulator) {
  const std::string rules = "--players 30 --wolves 3 --suspicion 2,1";
  expect_werewolf_refuses(rules, 3, "20 players; use `simulate`");
  EXPECT_EQ(asked("simulate werewolf --trials 10 " + rules).code, 0);
}

TEST(WerewolfCommand, SaysWhichHabitsItAssumed) {
  const std::string text = asked("werewolf --players 6 --witch-poisons never").out;
  EXPECT_NE(text.find("nobody lies"), std::string::npos);
  EXPECT_NE(text.find("never poisons"), std::string::npos);
}

TEST(WerewolfCommand, BalanceShowsTheWolvesThatItFound) {
  EXPECT_EQ(asked("werewolf --players 15 --balance --json").json()["parameters"]["wolves"], 2);
  const std::string table = asked("table werewolf --players 15..16 --balance --csv").out;
  EXPECT_TRUE(table.starts_with("players,wolves,wolves_win,")) << table;
  EXPECT_NE(table.find("\n15,2,"), std::string::npos) << table;
}

}  // namespace
}  // namespace oddsmith::api
