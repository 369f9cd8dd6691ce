// Checks whose point lies in one game's rules.
#include <gtest/gtest.h>

#include "tests/api/asking.hpp"

namespace oddsmith::api {
namespace {

TEST(CheckGames, AnotherOptimalStrategyPasses) {
  // The first row is optimal and draws. So is an even mix of the others, which never draws.
  Files files;
  const auto ask_in_folder = [&](const std::string& line, const std::string& input = "") {
    return asked(line, input, files);
  };
  files["game.csv"] = "0,0\n1,-1\n-1,1\n";
  const std::string check = "check matrix game.csv --observed ";
  EXPECT_EQ(ask_in_folder(check + "draw=1000 row_wins=0").code, 0);
  const Reply mixed = ask_in_folder(check + "row_wins=510 column_wins=490");
  EXPECT_EQ(mixed.code, 0);
  EXPECT_NE(mixed.out.find("only the mean payoff"), std::string::npos);
  EXPECT_EQ(ask_in_folder(check + "row_wins=600 column_wins=400").code, 1);
}

TEST(CheckGames, ThePayoffIsWrittenAndTestedWhereTheOutcomeDoesNotTellIt) {
  Files files;
  const auto ask_in_folder = [&](const std::string& line, const std::string& input = "") {
    return asked(line, input, files);
  };
  files["game.csv"] = "0.1,0.3\n0.3,0.1\n";
  files["other.csv"] = "0.1,0.3\n0.3,0.2\n";
  for (const std::string format : {"--csv", "--json"}) {
    const std::string games = ask_in_folder("simulate matrix game.csv --trials 5000 " + format).out;
    EXPECT_EQ(ask_in_folder("check matrix game.csv --data -", games).code, 0);
    EXPECT_EQ(ask_in_folder("check matrix other.csv --data -", games).code, 1);
  }
  EXPECT_TRUE(asked("simulate rps --trials 1 --csv").out.starts_with("outcome\n"));
  EXPECT_EQ(asked("check rps --data -", "outcome,payoff\nrow_wins,-1\n").code, 1);
}

TEST(CheckGames, APayoffThatTellsTheOutcomeIsTestedAsTheOutcome) {
  const auto check = [](const std::string& data) { return asked("check rps --json --data -", data); };
  EXPECT_EQ(check("payoff,count\n1,330\n0,340\n-1,330\n").code, 0);
  EXPECT_EQ(check("payoff,count\n1,500\n-1,500\n").code, 1);  // the mean is right, but there are no draws
  EXPECT_EQ(check("payoff\n1\n0.5\n-1\n").json()["impossible"]["line"], 3);
}

TEST(CheckGames, TheCountOfAnUnknownOutcomeIsNotDropped) {
  const Reply done = asked("check rps --data -", "row_wins,column_wins,ties\n330,330,340\n");
  EXPECT_EQ(done.code, 2);
  EXPECT_NE(done.err.find("'ties' is no name of this game"), std::string::npos) << done.err;
}

TEST(CheckGames, ARowOfZerosIsATrialOfTheOutcomeWithNoColumn) {
  const nlohmann::json report =
      asked("check rps --json --detect 100% --data -", "row_wins,column_wins\n1,0\n0,0\n0,1\n").json();
  EXPECT_EQ(report["trials"], 3);
}

TEST(CheckGames, AnOutcomeThatTheDataLeaveOpenHasNoObservedFigure) {
  const std::string rows = asked("check rps --observed row_wins=30 --trials 90 --csv").out;
  EXPECT_NE(rows.find("\nrow_wins,30,"), std::string::npos) << rows;
  EXPECT_NE(rows.find("\ndraw,,"), std::string::npos) << rows;
}

// Each step counts an x or a y, or ends the game.
constexpr auto two_counts = R"({"format": "oddsmith-game/1", "start": "x", "states": {
  "x": {"chance": [[0.49, "x"], [0.49, "y"], [0.02, "end"]], "measures": {"x": 1}},
  "y": {"chance": [[0.49, "x"], [0.49, "y"], [0.02, "end"]], "measures": {"y": 1}},
  "end": {"outcome": "done"}}})";

TEST(CheckGames, OnACycleOnlyTheMeasuresInTheDataAreFollowed) {
  Files files;
  const auto ask_in_folder = [&](const std::string& line, const std::string& input = "") {
    return asked(line, input, files);
  };
  files["game.json"] = two_counts;
  const std::string check = "check graph game.json --max-states 20000 --detect 100% --json --data -";
  EXPECT_EQ(ask_in_folder(check, "y\n0\n31\n").code, 0);
  const nlohmann::json impossible = ask_in_folder(check, "x\n12\n0\n").json()["impossible"];
  EXPECT_EQ(impossible["name"], "x=0");
  EXPECT_EQ(impossible["line"], 3);
}

TEST(CheckGames, AMistakeInTheGameFileIsNotBlamedOnTheData) {
  Files files;
  const auto ask_in_folder = [&](const std::string& line, const std::string& input = "") {
    return asked(line, input, files);
  };
  files["game.csv"] = "1,2\n3,x\n";
  EXPECT_TRUE(ask_in_folder("check matrix game.csv --data -", "a\n1\n").err.starts_with("game.csv"));
}

}  // namespace
}  // namespace oddsmith::api
