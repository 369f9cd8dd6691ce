#include <gtest/gtest.h>

#include "tests/api/asking.hpp"

namespace oddsmith::api {
namespace {

TEST(RiskCommand, AChainSaysHowFarTheAttackGetsExceptInCsv) {
  const std::string chain = "risk --attackers 5 --defenders 2,2 --territory 1:defend-sides=8";
  EXPECT_EQ(asked(chain + " --json").json()["taken"][0]["exact"], "5044070503505/7044820107264");
  EXPECT_TRUE(mentions(asked(chain).out, "territory 2 taken"));
  EXPECT_FALSE(mentions(asked(chain + " --csv").out, "taken"));
  EXPECT_FALSE(asked("risk --attackers 5 --defenders 2 --json").json().contains("taken"));
  const auto table =
      asked("table risk --attackers 1..5 --defenders 2,2 --territory 1:defend-sides=8 --json").json();
  EXPECT_EQ(table["rows"][4]["taken"][0]["exact"], "5044070503505/7044820107264");
}

TEST(RiskCommand, ACapitalDefendsWithThreeDice) {
  const std::string chain = "risk --attackers 9 --defenders 3,4 --get attacker_wins ";
  EXPECT_EQ(asked(chain + "--capitals 1,2").out, asked(chain + "--defend-dice 3").out);
  EXPECT_EQ(asked(chain + "--capitals 2").out, asked(chain + "--territory 2:defend-dice=3").out);
}

TEST(RiskCommand, ABadRuleForATerritoryIsNamed) {
  for (const std::string rule :
       {"--capitals 3", "--territory 3:leave=2", "--territory 0:leave=2", "--territory 1:colour=red",
        "--territory 1:attack-dice=2", "--territory 1:defend-dice=7", "--territory 1:leave=0",
        "--territory 1:ties=nobody", "--territory leave=2", "--territory 1:leave"}) {
    const Reply refused = asked("risk --attackers 5 --defenders 2,2 " + rule);
    EXPECT_EQ(refused.code, 2) << rule;
    EXPECT_TRUE(mentions(refused.err, rule)) << refused.err;
  }
  EXPECT_TRUE(
      mentions(asked("risk --attackers 5 --defenders 2,2 --capitals 1 --territory 1:defend-dice=1").err,
               "already has defend-dice=3"));
}

TEST(RiskCommand, ABonusForADieThatNobodyThrowsIsBadInput) {
  const std::string battle = "risk --attackers 5 --defenders 2,3 ";
  for (const std::string& line :
       {std::string("risk-roll --attack-dice 1 --attack-bonus 0,1"), battle + "--defend-bonus 1,0,1",
        battle + "--capitals 2 --territory 1:defend-bonus=1,1,1"}) {
    const Reply refused = asked(line);
    EXPECT_EQ(refused.code, 2) << line;
    EXPECT_TRUE(mentions(refused.err, "one for each die")) << refused.err;
  }
  EXPECT_EQ(asked(battle + "--capitals 2 --defend-bonus 1,0,1").code, 0);
}

TEST(RiskCommand, ASimulatedChainPassesItsOwnCheck) {
  const std::string chain =
      "risk --attackers 9 --defenders 3,4 --territory 1:leave=3 --territory 2:defend-bonus=1,1";
  const std::string games = asked("simulate " + chain + " --trials 3000 --json").out;
  const Reply checked = asked("check " + chain + " --data -", games);
  EXPECT_EQ(checked.code, 0) << checked.err << checked.out;
}

}  // namespace
}  // namespace oddsmith::api
