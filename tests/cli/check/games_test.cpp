// Checks whose point lies in one game's rules.
#include <gtest/gtest.h>

#include "tests/cli/program.hpp"

namespace oddsmith::cli {
namespace {

const std::string example_simulator = ODDSMITH_SOURCE_DIR "/data/examples/risk_simulator.py";

TEST(CheckGames, TheWorkedExamplePassesAndItsOneLineBugIsNamed) {
  const std::string check = " 5 3 --trials 3000 | oddsmith check risk --attackers 5 --defenders 3 --data -";
  EXPECT_EQ(Sandbox().shell("python3 '" + example_simulator + "'" + check).code, 0);
  const Finished broken = Sandbox().shell("sed 's/attack > defence/attack >= defence/' '" +
                                          example_simulator + "' | python3 -" + check);
  EXPECT_EQ(broken.code, 1);
  EXPECT_NE(broken.out.find("These numbers fit --ties attacker"), std::string::npos) << broken.out;
}

TEST(CheckGames, OfTwoSpellingsOfOneGameTheNamedChoiceComesFirst) {
  const Finished done = Sandbox().shell(
      "oddsmith simulate risk --attackers 6 --defenders 4 --trials 2000 --csv | cut -d, -f2,3 |"
      "oddsmith check risk --attackers 7 --defenders 4 --json --data -");
  EXPECT_EQ(done.json()["better_fit"],
            nlohmann::json::parse(R"([{"counting": "territory"}, {"attackers": 6}])"));
}

TEST(CheckGames, AnotherOptimalStrategyPasses) {
  // The first row is optimal and draws. So is an even mix of the others, which never draws.
  const Sandbox folder;
  folder.write("game.csv", "0,0\n1,-1\n-1,1\n");
  const std::string check = "oddsmith check matrix game.csv --observed ";
  EXPECT_EQ(folder.shell(check + "draw=1000 row_wins=0").code, 0);
  const Finished mixed = folder.shell(check + "row_wins=510 column_wins=490");
  EXPECT_EQ(mixed.code, 0);
  EXPECT_NE(mixed.out.find("only the mean payoff"), std::string::npos);
  EXPECT_EQ(folder.shell(check + "row_wins=600 column_wins=400").code, 1);
}

TEST(CheckGames, ThePayoffIsWrittenAndTestedWhereTheOutcomeDoesNotTellIt) {
  const Sandbox folder;
  folder.write("game.csv", "0.1,0.3\n0.3,0.1\n");
  folder.write("other.csv", "0.1,0.3\n0.3,0.2\n");
  for (const std::string format : {"--csv", "--json"}) {
    const std::string games = folder.shell("oddsmith simulate matrix game.csv --trials 5000 " + format).out;
    EXPECT_EQ(folder.shell("oddsmith check matrix game.csv --data -", games).code, 0);
    EXPECT_EQ(folder.shell("oddsmith check matrix other.csv --data -", games).code, 1);
  }
  EXPECT_TRUE(oddsmith_with("simulate rps --trials 1 --csv").out.starts_with("outcome\n"));
  EXPECT_EQ(oddsmith_with("check rps --data -", "outcome,payoff\nrow_wins,-1\n").code, 1);
}

}  // namespace
}  // namespace oddsmith::cli
