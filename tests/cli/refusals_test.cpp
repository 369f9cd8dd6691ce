#include <gtest/gtest.h>

#include "tests/cli/program.hpp"

namespace oddsmith::cli {
namespace {

struct Refusal {
  const char* arguments;
  int code;
  const char* cause;
};

TEST(Refusals, NameTheCauseOnStderrAlone) {
  for (const auto& [arguments, code, cause] : std::vector<Refusal>{
           {"werwolf", 2, "did you mean 'werewolf'"},
           {"werewolf --palyers 6", 2, "did you mean '--players'"},
           {"werewolf --players 6 --win partiy", 2, "did you mean 'parity'"},
           {"werewolf --players", 2, "--players needs a value"},
           {"werewolf --players six", 2, "--players takes a whole number"},
           {"werewolf --players 6 7", 2, "'7'"},
           {"werewolf --players 6 --players 7", 2, "twice"},
           {"werewolf --players 6..8", 2, "table"},
           {"werewolf --players 6 --mean", 2, "oddsmith table"},
           {"werewolf --players 6 --vote uniform --catch 1/3", 2, "--catch needs --vote constant"},
           {"werewolf --players 6 --json --csv", 2, "not both"},
           {"werewolf --players 6 --get wolfs_win", 2, "did you mean 'wolves_win'"},
           {"werewolf --players 6 --output missing/answer.txt", 2, "missing/answer.txt"},
           {"werewolf --players 6 --plot picture.gif", 2, ".svg or .png"},
           {"table werewolf --players 9..8", 2, "rising"},
           {"table werewolf --players 17..19", 2, "--wolves"},
           {"table werewolf --players 3..4 --wolves 5", 2, "no row"},
           {"table risk --attackers 1..9999 --defenders 1..9999", 3, "rows"},
           {"risk --attackers 3", 2, "--defenders"},
           {"matrix", 2, "FILE is required"},
           {"simulate rps --trials 9 --analyse", 2, "--analyse"},
           {"risk --attackers 1000000000 --defenders 1000000000", 3, "limit"},
           {"risk --attackers 126000 --defenders 126000", 3, "252000 armies"},
           {"werewolf --players 10000000 --wolves 1", 3, "--arithmetic bounds"},
           {"risk --attackers 99999999999999999999 --defenders 1", 3, "limit"},
           {"bidding --points 5 --rounds 3 --quiet-rounds 2", 2, "not both"},
           {"oshi-zumo --points 30 --max-states 100", 3, "--max-states"},
       }) {
    const Finished refused = oddsmith_with(arguments);
    EXPECT_EQ(refused.code, code) << arguments;
    EXPECT_EQ(refused.out, "") << arguments;
    EXPECT_TRUE(mentions(refused.err, cause)) << arguments << ": " << refused.err;
  }
}

TEST(Refusals, ATableIsAnsweredIfEachNumberOfPlayersFits) {
  const std::string table = "table werewolf --players 8..13 --wolves 2 --roles seer,witch,hunter --csv";
  EXPECT_EQ(oddsmith_with(table + " --max-states 3000").out, oddsmith_with(table).out);
}

TEST(Refusals, MaxMemoryBoundsAllThatAQuestionHolds) {
  const Sandbox folder;
  folder.write("rare.json",
               R"({"format": "oddsmith-game/1", "start": "try", "states": {"won": {"outcome": "win"},
    "try": {"measures": {"tries": 1}, "chance": [["1/300000", "won"], ["299999/300000", "try"]]}}})");
  const Finished refused = folder.shell(
      "oddsmith graph rare.json --distributions --arithmetic bounds --max-memory 32 --output a.txt");
  EXPECT_EQ(refused.code, 3);
  EXPECT_TRUE(mentions(refused.err, "--max-memory")) << refused.err;
  EXPECT_EQ(folder.shell("ls -A").out, "rare.json\n");
  EXPECT_EQ(folder.shell("oddsmith graph rare.json --max-memory 32 --get tries").out, "300000\n");
}

}  // namespace
}  // namespace oddsmith::cli
