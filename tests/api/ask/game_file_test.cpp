#include <gtest/gtest.h>

#include "tests/api/asking.hpp"

namespace oddsmith::api {
namespace {

// A game that starts at "a", with the endings "won" and "lost" after these states.
std::string game_with(const std::string& states) {
  return R"({"format": "oddsmith-game/1", "start": "a", "states": {)"
         "\n" +
         states + R"(, "won": {"outcome": "win", "payoff": 1}, "lost": {"outcome": "loss"}}})";
}

const char* const every_kind = R"(
  "a": {"chance": [["1/3", "b"], ["1/3", "duel"], ["1/3", "a"]], "measures": {"tosses": 1}},
  "b": {"max": {"wait": "b", "go": "c"}},
  "c": {"chance": [[0.1, "won"], [0.9, "d"]]},
  "d": {"min": {"give up": "won", "stall": "d"}},
  "duel": {"simultaneous": {"rows": ["x", "y"], "columns": ["x", "y"], "next": [["won", "lost"], ["lost", "won"]]}})";

TEST(GameFile, EveryKindOfStateIsSolved) {
  const auto answer = asked("graph - --json", game_with(every_kind)).json();
  EXPECT_EQ(answer["expectations"]["payoff"]["exact"], "3/10");  // half of 1/10, and half of 1/2
  EXPECT_EQ(answer["expectations"]["tosses"]["exact"], "3/2");
  EXPECT_EQ(answer["outcomes"]["never_ends"]["exact"], "9/20");
  EXPECT_EQ(answer["strategies"]["b"]["go"]["exact"], "1");
  EXPECT_EQ(answer["strategies"]["duel"]["column"]["y"]["exact"], "1/2");
}

TEST(Conformance, Graph) {
  EXPECT_EQ(
      asked("graph - --json --cross-check 20000", game_with(every_kind)).json()["cross_check"]["verdict"],
      "consistent");
}

TEST(GameFile, WarnsOfUnreachableStatesAndInfiniteMeans) {
  const Reply solved = asked(
      "graph - --json", game_with(R"("a": {"chance": [[1, "a"], [0, "won"]], "measures": {"laps": 1}})"));
  EXPECT_FALSE(solved.json()["expectations"].contains("laps"));
  for (const char* part : {"2 states are unreachable", "'won'", "'laps'"})
    EXPECT_NE(solved.err.find(part), std::string::npos) << solved.err;
}

TEST(GameFile, EveryErrorNamesItsState) {
  for (const auto& [state, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"chance": [[0.33, "won"], [0.66, "lost"]]})", "99/100"},
           {R"({"chance": [[2, "won"], [-1, "lost"]]})", "negative"},
           {R"({"chance": [["won", 1]]})", "number"},
           {R"({"max": {"go": "wonn"}})", "did you mean 'won'"},
           {R"({"max": {}})", "empty"},
           {R"({"max": {"go": "won", "go": "lost"}})", "twice"},
           {R"({"max": {"go": "won"}, "min": {"go": "won"}})", "exactly one"},
           {R"({"max": {"go": "won"}, "payoff": 1})", "payoff"},
           {R"({"outcome": "x"}, "a": {"outcome": "y"})", "twice"},
           {R"({"outcome": "x", "payof": 1})", "did you mean 'payoff'"},
           {R"({"outcome": "never_ends"})", "never_ends"},
           {R"({"outcome": "x", "measures": {"payoff": 1}})", "payoff"},
           {R"({"outcome": "x", "measures": {"coins": 0.5}})", "whole"},
           {R"({"simultaneous": {"rows": ["x"], "columns": ["x", "y"], "next": [["won"]]}})", "2 states"},
           {R"({"min": {"stay": "a", "go": "b"}}, "b": {"outcome": "x", "payoff": -1})", "negative"},
       }) {
    const Reply refused = asked("graph -", game_with("\"a\": " + state));
    EXPECT_EQ(refused.code, 2) << state;
    EXPECT_NE(refused.err.find("state 'a'"), std::string::npos) << refused.err;
    EXPECT_NE(refused.err.find(cause), std::string::npos) << refused.err;
  }
}

TEST(GameFile, AnotherFormatIsRefused) {
  EXPECT_NE(asked("graph -", R"({"format": "oddsmith-game/9"})").err.find("oddsmith-game/1"),
            std::string::npos);
  EXPECT_EQ(asked("graph -", "[]").code, 2);
}

}  // namespace
}  // namespace oddsmith::api
