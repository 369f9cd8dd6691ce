#include <gtest/gtest.h>

#include "api/read/game/efg.hpp"
#include "tests/api/asking.hpp"

namespace oddsmith::api {
namespace {

const std::string kuhn = "graph \"" ODDSMITH_SOURCE_DIR "/data/examples/kuhn.json\"";

// A coin that falls heads two times in three leads to "a" or "b", and those to "won" or "lost".
std::string after_a_toss(const std::string& states) {
  return R"({"format": "oddsmith-game/1", "start": "toss", "states": {
    "toss": {"chance": [["2/3", "a"], ["1/3", "b"]]}, "won": {"outcome": "win", "payoff": 1},
    "lost": {"outcome": "loss"}, )" +
         states + "}}";
}

std::string efg(const std::string& nodes) { return "EFG 2 R \"\" { \"Ann\" \"Bo\" }\n" + nodes; }

std::string payoff_of(const std::string& file, const std::string& options = "") {
  const Reply reply = asked("graph - --get payoff" + options, file);
  return reply.code == 0 ? reply.out : reply.err;
}

void expect_bad_game(const std::string& file, const std::string& words, int code = 2) {
  const Reply reply = asked("graph -", file);
  EXPECT_EQ(reply.code, code) << file.substr(0, 400);
  EXPECT_TRUE(mentions(reply.err, words)) << reply.err;
}

// The second player's optimal strategy is unique (Kuhn, 1950).
TEST(HiddenFile, KuhnPokerHasItsValueAndItsBluff) {
  const auto answer = asked(kuhn + " --json --cross-check 5000").json();
  EXPECT_EQ(answer["expectations"]["payoff"]["exact"], "-1/18");
  EXPECT_EQ(answer["cross_check"]["verdict"], "consistent");
  EXPECT_FALSE(answer.contains("strategies"));
  std::map<std::string, nlohmann::json> second;
  for (const auto& set : answer["information_sets"]) {
    if (set["player"] == "min") second[set["history"][0]] = set["moves"];
  }
  EXPECT_EQ(second.size(), 6);
  EXPECT_EQ(second["J, facing a check"]["bet"]["exact"], "1/3");
  EXPECT_EQ(second["Q, facing a bet"]["call"]["exact"], "1/3");

  const std::string text = asked(kuhn).out;
  EXPECT_TRUE(mentions(text, "fold (2/3), call (1/3)")) << text;
  EXPECT_TRUE(mentions(text, "      after check: J, facing a bet")) << text;
  EXPECT_TRUE(mentions(asked(kuhn + " --csv").out, "information_set,\"min / K, facing a bet\",call,1,1\n"));
}

TEST(HiddenFile, OnlyTheMeanPayoffIsChecked) {
  EXPECT_EQ(asked("check " + kuhn + " --observed payoff=-0.056 --trials 10000").code, 0);
  EXPECT_EQ(asked("check " + kuhn + " --observed payoff=0.1 --trials 10000").code, 1);
  const std::string trials = asked("simulate " + kuhn + " --trials 3000 --csv").out;
  EXPECT_EQ(asked("check " + kuhn + " --data -", trials).code, 0);
}

TEST(HiddenFile, MovesAreMatchedByNameAndNotByOrder) {
  const std::string game = after_a_toss(R"("a": {"max": {"x": "won", "y": "lost"}, "sees": ""},
                                           "b": {"max": {"y": "won", "x": "lost"}, "sees": ""})");
  EXPECT_EQ(payoff_of(game, " --cross-check 2000"), "2/3\n");
}

// Only the columns know the coin, and on tails they can make sure of winning.
TEST(HiddenFile, ASimultaneousStateHasAViewForEachPlayer) {
  const std::string game = after_a_toss(R"(
    "a": {"simultaneous": {"rows": ["x", "y"], "columns": ["l", "r"], "next": [["won", "lost"], ["lost", "won"]]},
          "sees": ["", "heads"]},
    "b": {"simultaneous": {"rows": ["y", "x"], "columns": ["out"], "next": [["lost"], ["lost"]]},
          "sees": ["", "tails"]})");
  EXPECT_EQ(payoff_of(game, " --cross-check 2000"), "1/3\n");
}

TEST(HiddenFile, AViewThatPlayCannotReachHidesNothing) {
  const std::string game = after_a_toss(R"("a": {"max": {"x": "won", "y": "lost"}},
    "b": {"max": {"x": "lost", "y": "won"}}, "c": {"max": {"x": "won"}, "sees": ""})");
  EXPECT_EQ(payoff_of(game), "1\n");
}

TEST(HiddenFile, BadViewsAreRefusedByName) {
  const std::string a = R"("a": {"max": {"x": "won", "y": "lost"}, "sees": "dark"}, )";
  expect_bad_game(after_a_toss(a + R"("b": {"min": {"x": "won"}})"),
                  "state 'b' does not say what its player sees, but that in state 'a'");
  expect_bad_game(after_a_toss(a + R"("b": {"max": {"x": "won", "z": "won"}, "sees": "dark"})"),
                  "states 'a' and 'b' offer different moves");
  expect_bad_game(after_a_toss(a + R"("b": {"max": {"x": "b"}, "sees": ""})"), "return to state 'b'");
  expect_bad_game(after_a_toss(a + R"("b": {"max": {"x": "won"}, "sees": ["p", "q"]})"),
                  "\"sees\" must be a string");
  expect_bad_game(after_a_toss(a + R"("b": {"outcome": "win", "sees": ""})"),
                  "only a state in which a player chooses");
  expect_bad_game(
      after_a_toss(a +
                   R"("b": {"simultaneous": {"rows": [1], "columns": [1], "next": [["won"]]}, "sees": ""})"),
      "a pair");
}

TEST(HiddenFile, ALongChartKeepsTheEarliestChoices) {
  const std::string text = asked("bidding --alice 10 --bob 9 --rounds 4 --blind").out;
  EXPECT_TRUE(mentions(text, "alice sees")) << text;
  EXPECT_TRUE(mentions(text, "more, later in play")) << text;
  EXPECT_LT(std::ranges::count(text, '\n'), 400);
}

TEST(BlindBidding, NeedsRoundsAndCanBeVariedInATable) {
  EXPECT_EQ(asked("bidding --points 5 --blind").code, 2);
  EXPECT_EQ(asked("table bidding --alice 10 --bob 9 --rounds 3 --vary blind=false,true --json")
                .json()["rows"][1]["expectations"]["payoff"]["exact"],
            "1091/3591");
}

// Hiding silk with probability h, he makes a search pay 10 h / 4 - 3 / 4, which is 0 at h = 3/10. Searching
// with probability 2/5 makes hiding cost what declaring does.
TEST(Efg, TheInspectionGameHasItsValue) {
  const std::string command = "graph \"" ODDSMITH_SOURCE_DIR "/data/examples/inspection.efg\"";
  const auto answer = asked(command + " --json --cross-check 2000").json();
  EXPECT_EQ(answer["expectations"]["payoff"]["exact"], "-7/10");
  EXPECT_EQ(answer["outcomes"].size(), 3);
  EXPECT_EQ(answer["outcomes"]["first_wins"]["exact"], "3/10");
  EXPECT_EQ(answer["information_sets"][1]["history"], nlohmann::json::array({"1"}));
  EXPECT_EQ(answer["information_sets"][1]["moves"]["search"]["exact"], "2/5");
  EXPECT_TRUE(mentions(asked(command).out, "set 1, has silk"));
}

TEST(Efg, OutcomesOnInnerNodesAddUpAndMoreIsAWin) {
  const auto answer = asked("graph - --json", efg(R"(c "" 1 "" { "" 0.25 "" 0 "" 3/4 } 1 "ante" { 1 1 }
    p "" 1 1 "" { "go" } 2 "" { 3, 0 }
    p "" 1 2 "" { "" "" } 0 t "" 3 "" { 0 3 } t "" 2
    t "" 4 "" { 6 0 }
    t "" 5 "" { 3 3 })"))
                          .json();
  EXPECT_EQ(answer["expectations"]["payoff"]["exact"], "19/4");
  EXPECT_EQ(answer["outcomes"]["draw"]["exact"], "3/4");
  EXPECT_EQ(answer["information_sets"][1]["history"], nlohmann::json::array({"2"}));
}

TEST(Efg, OtherGamesAreRefusedWithTheLineAndTheReason) {
  const std::string choice = "p \"\" 1 1 \"\" { \"l\" \"r\" } 0\n";
  const std::string end = "t \"\" 0\n";
  expect_bad_game("EFG 1 R \"\" { }", "only version 2");
  expect_bad_game(R"(EFG 2 R "" { "a" "b" "c" } t "" 0)", "this has 3");
  expect_bad_game(efg(choice + end + R"(t "" 1 "" { 1 1 })"),
                  "line 4: the payoffs sum to 2 here, but to 0 on line 3");
  expect_bad_game(efg(choice + choice + end + end + end), "perfect recall");
  expect_bad_game(
      efg(R"(c "" 1 "" { "" 1/2 "" 1/2 } 0 )" + choice + end + end + R"(p "" 1 1 "" { "r" "l" } 0)"),
      "other actions on line 2");
  expect_bad_game(efg(R"(c "" 1 "" { "" 0.33 "" 0.66 } 0)"), "sum to 99/100");
  expect_bad_game(efg(choice + R"(t "" 1 "" { 1 -1 } t "" 1 "" { 2 -2 })"), "outcome 1 has other payoffs");
  expect_bad_game(efg(R"(t "" 7)"), "outcome 7 needs its payoffs");
  expect_bad_game(efg(R"(p "" 3 1 "" { "x" } 0)"), "no player 3");
  expect_bad_game(efg(choice + end), "but found the end");
  expect_bad_game(efg(end + end), "line 3: expected the end");
}

TEST(Efg, ATreeIsReadToTheLimitOfItsDepth) {
  std::string line = R"(c "" 1 "" { "" 1 } 1 "" { 1 -1 } )";
  for (std::size_t level = 2; level < max_efg_depth; ++level) line += R"(c "" 1 1 )";
  EXPECT_EQ(payoff_of(efg(line + R"(t "" 1)")), std::to_string(max_efg_depth) + "\n");
  expect_bad_game(efg(line + R"(c "" 1 1 t "" 1)"), "past the limit of 10000 levels", 3);
}

TEST(Efg, TheMatrixCommandPointsToGraph) {
  const Reply reply = asked("matrix -", efg(R"(t "" 0)"));
  EXPECT_EQ(reply.code, 2);
  EXPECT_TRUE(mentions(reply.err, "graph")) << reply.err;
}

}  // namespace
}  // namespace oddsmith::api
