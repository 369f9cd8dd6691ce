// Objectives, the worth of moves, and conditional measures, as a front end asks for them.
#include <gtest/gtest.h>

#include "tests/api/asking.hpp"

namespace oddsmith::api {
namespace {

// Walking takes 3 hours on average, a ride 4, and who gets lost never arrives.
constexpr const char* journey = R"({"format": "oddsmith-game/1", "start": "home", "states": {
  "home": {"min": {"ride": "bus", "wander": "lost", "walk": "path"}},
  "bus": {"chance": [["1/2", "there"], ["1/2", "bus"]], "measures": {"hours": 2}},
  "path": {"chance": [["1/3", "gate"], ["2/3", "path"]], "measures": {"hours": 1}},
  "gate": {"min": {"enter": "there"}},
  "lost": {"max": {"left": "lost", "right": "lost"}, "measures": {"hours": 1}},
  "there": {"outcome": "arrived"}}})";

TEST(OwnGames, MovesAreRankedByTheObjective) {
  const nlohmann::json answer = asked("graph - --objective hours --json", journey).json();
  EXPECT_EQ(answer["expectations"]["payoff"]["exact"], "3");
  EXPECT_EQ(answer["moves"]["ride"]["exact"], "4");
  EXPECT_EQ(answer["moves"]["wander"]["infinite"], 1);
  EXPECT_TRUE(answer["strategies"].contains("gate") && answer["strategies"].contains("lost"));

  const std::string text = asked("graph - --objective hours", journey).out;
  EXPECT_LT(text.find("walk"), text.find("ride"));
  EXPECT_TRUE(mentions(text, "costs 1.00") && mentions(text, "wander costs infinitely much")) << text;
  EXPECT_FALSE(mentions(text, "at gate") || mentions(text, "at lost")) << text;
}

TEST(OwnGames, PlayCanStartAnywhere) {
  const Reply reply = asked("graph - --objective hours --at bus --get payoff", journey);
  EXPECT_EQ(reply.out, "4\n");
  EXPECT_EQ(reply.err, "");
  EXPECT_TRUE(mentions(asked("graph - --at buss", journey).err, "'bus'"));
  const Reply infinite = asked("graph - --objective hours --at lost", journey);
  EXPECT_EQ(infinite.code, 2);
  EXPECT_TRUE(mentions(infinite.err, "'lost' is infinite")) << infinite.err;
}

TEST(OwnGames, ChoicesWithNothingAtStakeGetAWarning) {
  EXPECT_TRUE(mentions(asked("graph -", journey).err, "objective"));
  EXPECT_EQ(asked("graph - --objective miles", journey).code, 2);
}

TEST(OwnGames, AChoiceAmongOutcomesNeedsSomethingToPlayFor) {
  constexpr const char* game = R"({"format": "oddsmith-game/1", "start": "door", "states": {
    "door": {"max": {"left": "tiger", "right": "gold"}},
    "tiger": {"outcome": "loss"}, "gold": {"outcome": "win", "measures": {"coins": 5}}}})";
  for (const char* command : {"graph -", "simulate graph - --trials 10"}) {
    const Reply refused = asked(command, game);
    EXPECT_EQ(refused.code, 2);
    EXPECT_TRUE(mentions(refused.err, "'door'") && mentions(refused.err, "payoff")) << refused.err;
  }
  EXPECT_EQ(asked("graph - --objective coins --get win", game).out, "1\n");
}

TEST(OwnGames, EveryFormSaysWhereOutcomesDependOnTheStrategies) {
  const std::string bids = "bidding --alice 6 --bob 5 --rounds 3";
  for (const std::string& line : {bids, "table " + bids + "..4"}) {
    SCOPED_TRACE(line);
    const std::string text = asked(line).out;
    EXPECT_TRUE(mentions(text, "optimal strategies")) << text;
    EXPECT_LT(text.find("payoff"), text.find("alice wins"));
    for (const char* form : {" --json", " --csv", " --markdown"}) {
      const std::string out = asked(line + form).out;
      EXPECT_TRUE(mentions(out, "strategies") && mentions(out, "depends")) << out;
      EXPECT_LT(out.find("payoff"), out.find("draw")) << out;
    }
    EXPECT_TRUE(mentions(asked(line + " --get draw").err, "optimal strategies"));
    EXPECT_EQ(asked(line + " --get payoff").err, "");
  }
  EXPECT_FALSE(asked("rps --json").json().contains("depends_on_strategies"));
}

TEST(OwnGames, TheSimulatorPlaysForTheObjective) {
  const Reply reply = asked("graph - --objective hours --cross-check 2000", journey);
  EXPECT_EQ(reply.code, 0) << reply.out << reply.err;
}

TEST(OwnGames, AnObjectiveCountsWhereInformationIsHidden) {
  // To guess a hidden coin is worth 1/2; to look first costs 1, and then pays 2.
  constexpr const char* game =
      R"({"format": "oddsmith-game/1", "start": "toss", "objective": "coins", "states": {
    "toss": {"chance": [["1/2", "heads"], ["1/2", "tails"]]},
    "heads": {"max": {"guess": "right", "look": "looked"}, "sees": "a cup"},
    "tails": {"max": {"guess": "wrong", "look": "looked"}, "sees": "a cup"},
    "looked": {"chance": [["1", "sure"]], "measures": {"coins": -1}},
    "sure": {"outcome": "win", "measures": {"coins": 2}},
    "right": {"outcome": "win", "payoff": 1},
    "wrong": {"outcome": "loss"}}})";
  EXPECT_EQ(asked("graph - --get payoff", game).out, "1\n");
  EXPECT_EQ(asked("graph - --at heads", game).code, 2);
}

TEST(Given, AWinnerOfOneAgainstOneHasLostNothing) {
  for (const char* more : {"", " --defence optimal", " --arithmetic bounds"}) {
    const nlohmann::json answer =
        asked(std::string("risk --attackers 1 --defenders 1 --given attacker_wins --json") + more).json();
    EXPECT_EQ(answer["given"], "attacker_wins");
    EXPECT_NEAR(answer["outcomes"]["attacker_wins"]["approx"], 15.0 / 36, 1e-12);
    EXPECT_NEAR(answer["expectations"]["attackers_left"]["approx"], 1, 1e-12);
  }
}

TEST(Given, AWinnerOfAChainHasBeatenEveryDefender) {
  EXPECT_EQ(asked("risk --attackers 9 --defenders 2,3 --given attacker_wins --get defender_losses").out,
            "5\n");
  EXPECT_EQ(asked("risk --attackers 9 --defenders 2,3 --given stopped").code, 2);
}

TEST(Given, EachRowOfATableIsAsItWouldBeAlone) {
  const nlohmann::json table = asked("table werewolf --players 5..7 --given village_wins --json").json();
  EXPECT_EQ(table["rows"][1]["expectations"],
            asked("werewolf --players 6 --given village_wins --json").json()["expectations"]);
}

}  // namespace
}  // namespace oddsmith::api
