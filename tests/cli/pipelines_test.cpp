// What takes several processes, or the options that only a shell has.
#include <gtest/gtest.h>

#include "tests/cli/program.hpp"

namespace oddsmith::cli {
namespace {

const std::string example_simulator = ODDSMITH_SOURCE_DIR "/data/examples/risk_simulator.py";

TEST(AnswerJson, IsTheSameForAnyThreadsOrLocale) {
  const Sandbox folder;
  const std::string german = "LOCPATH=$PWD LC_ALL=de_DE.UTF-8 ";
  folder.shell("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8");
  ASSERT_EQ(folder.shell(german + "locale decimal_point").out, ",\n");
  const std::string command = "oddsmith oshi-zumo --alice 16 --bob 15 --arithmetic bounds --json --threads ";
  const Finished alone = folder.shell(command + "1");
  EXPECT_TRUE(mentions(alone.out, "lower"));
  EXPECT_EQ(folder.shell(german + command + "4").out, alone.out);
}

TEST(Check, EndlessDifferentResultsStopTheReading) {
  const Finished done =
      Sandbox().shell("(echo days; seq 1000000000) | oddsmith check werewolf --players 6 --data -");
  EXPECT_EQ(done.code, 1);
  EXPECT_NE(done.out.find("line 4: days=3"), std::string::npos) << done.out;
}

TEST(Simulate, TheBytesDependOnTheSeedAndNotOnTheThreads) {
  for (const std::string format : {"", " --json", " --csv", " --markdown"}) {
    const std::string command = "simulate werewolf --players 9 --trials 10000" + format;
    const std::string once = oddsmith_with(command + " --threads 1").out;
    EXPECT_EQ(once, oddsmith_with(command + " --threads 3 --seed 0").out);
    EXPECT_NE(once, oddsmith_with(command + " --seed 1").out);
  }
}

TEST(Check, NoInputIsOverwritten) {
  const Sandbox folder;
  folder.write("game.csv", "1,2\n3,4\n");
  folder.write("games.csv", "row_wins\n");
  for (const std::string options :
       {"--output ./game.csv", "--output games.csv", "--output a.svg --plot ./a.svg"}) {
    const Finished done = folder.shell("oddsmith check matrix game.csv --data games.csv " + options);
    EXPECT_EQ(done.code, 2);
    EXPECT_NE(done.err.find("would overwrite"), std::string::npos) << done.err;
  }
  EXPECT_EQ(folder.read("game.csv"), "1,2\n3,4\n");
}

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

}  // namespace
}  // namespace oddsmith::cli
