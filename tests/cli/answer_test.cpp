#include <gtest/gtest.h>

#include "tests/cli/program.hpp"

namespace oddsmith::cli {
namespace {

bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

TEST(AnswerText, ShowsTheRulesTheFractionsAndBars) {
  EXPECT_EQ(oddsmith_with("werewolf --players 6").out,
            "Werewolf: 6 players, 1 wolf (night first, uniform vote, win by elimination)\n\n"
            "  wolves win     8/15   53.33%  ████████████████\n"
            "  village wins   7/15   46.67%  ██████████████\n\n"
            "  expected days        9/5    1.80\n"
            "  expected survivors   28/15  1.87\n");
}

TEST(AnswerText, NeverShowsTheNearlyCertainAsCertain) {
  const std::string text = oddsmith_with("risk --attackers 60 --defenders 2").out;
  EXPECT_TRUE(mentions(text, ">99.99%") && mentions(text, "<0.01%") && mentions(text, "--get attacker_wins"))
      << text;
}

TEST(AnswerText, GetPrintsOneNumberAlone) {
  EXPECT_EQ(oddsmith_with("werewolf --players 006 --get wolves_win").out, "8/15\n");
  EXPECT_EQ(oddsmith_with("werewolf --players 6 --get survivors --digits 3").out, "1.867\n");
  EXPECT_EQ(oddsmith_with("werewolf --players 6 --get wolves_win --digits 3 --arithmetic bounds").out,
            "0.533 0.534\n");
}

TEST(AnswerJson, HasTheRulesThatApplyWithDefaultsAndImplications) {
  EXPECT_EQ(oddsmith_with("werewolf --villagers 5 --wolves 2 --catch 25% --json").json()["parameters"],
            nlohmann::json::parse(R"({"players": 7, "villagers": 5, "wolves": 2, "win": "elimination",
                                      "start": "night", "vote": "constant", "catch": "1/4"})"));
}

TEST(AnswerJson, RisksDefenceIsPlainCountsOfDice) {
  const auto defence = oddsmith_with("risk-roll --defence optimal --json").json()["strategies"]["defender"];
  EXPECT_EQ(defence["6-3"], 2);
  EXPECT_EQ(defence["4-4"], 1);
}

TEST(AnswerJson, IsTheSameForAnyThreadsOrLocale) {
  const std::string command = "oddsmith oshi-zumo --alice 16 --bob 15 --arithmetic bounds --json --threads ";
  const Finished alone = Sandbox().shell(command + "1");
  EXPECT_TRUE(mentions(alone.out, "lower"));
  EXPECT_EQ(Sandbox().shell("LC_ALL=de_DE.UTF-8 " + command + "4").out, alone.out);
}

TEST(Table, TheFirstAxisVariesSlowestAndWhatIsNoGameIsLeftOut) {
  const auto table = oddsmith_with("table werewolf --wolves 3..4 --players 4..5 --json").json();
  EXPECT_EQ(table["axes"], nlohmann::json::array({"wolves", "players"}));
  ASSERT_EQ(table["rows"].size(), 3);
  EXPECT_EQ(table["rows"][1]["parameters"]["wolves"], 3);
  EXPECT_EQ(table["rows"][1]["parameters"]["players"], 5);
}

TEST(Table, VariesAnyRuleAndAverages) {
  EXPECT_EQ(
      oddsmith_with(
          "table werewolf --players 9 --vary win=elimination,parity --mean --get wolves_win --csv --digits 3")
          .out,
      "win,wolves_win,wolves_win_exact\nelimination,0.547,35/64\nparity,0.844,27/32\nmean,0.695,89/128\n");
  EXPECT_EQ(oddsmith_with("table risk-roll --vary defend-bonus=1,1+1 --json")
                .json()["rows"][1]["parameters"]["defend_bonus"],
            nlohmann::json::array({1, 1}));
}

TEST(Table, ARuleGoesOnlyToTheRowsThatItAppliesTo) {
  EXPECT_EQ(
      oddsmith_with("table risk-roll --vary defence=max,threshold --threshold 2 --get attacker_losses").out,
      "2387/2592\n19/32\n");
}

TEST(Table, ARowThatWouldBelieItsAxesIsLeftOut) {
  EXPECT_EQ(oddsmith_with("table werewolf --players 6 --vary vote=uniform,ballots --vary bloc=off,on --json")
                .json()["rows"]
                .size(),
            3);
}

TEST(FoundRules, AreShownInEveryFormat) {
  // Against one defender, three attackers win 91.6% of their battles and four 97.2%.
  const std::string search = "risk --target-odds 95% --defenders 1";
  EXPECT_EQ(oddsmith_with(search + " --get attackers").out, "4\n");
  EXPECT_TRUE(mentions(oddsmith_with(search + " --csv").out, "\nrule,attackers,,4,4\n"));
  EXPECT_TRUE(mentions(oddsmith_with("table " + search + "..2 --csv").out, "\n1,4,"));
}

TEST(Sizes, AGrowingGameWithManyPointsIsSolved) {
  EXPECT_EQ(oddsmith_with("bidding --points 300 --rounds 1 --get draw").out, "1\n");
}

TEST(Sizes, ALargePayoffHasBounds) {
  const Finished done = oddsmith_with("graph - --arithmetic bounds --get payoff",
                                      R"({"format": "oddsmith-game/1", "start": "s", "states": {
    "s": {"chance": [["1/3", "w"], ["2/3", "l"]]}, "w": {"outcome": "win", "payoff": 1e12}, "l": {"outcome": "loss"}}})");
  EXPECT_EQ(done.out, "333333333333.3333333333333 333333333333.3333333333334\n");
}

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

TEST(Output, ARefusalLeavesTheOldFileAndNoOther) {
  const Sandbox folder;
  folder.write("answer.txt", "old");
  EXPECT_EQ(folder.shell("oddsmith werewolf --players 30 --output answer.txt; ls -A").out, "answer.txt\n");
  EXPECT_EQ(folder.read("answer.txt"), "old");
  folder.shell("ln -s answer.txt link && oddsmith werewolf --players 6 --get days --output link");
  EXPECT_EQ(folder.read("answer.txt"), "9/5\n");
}

TEST(Output, AnInterruptionLeavesNoFile) {
  const Finished stopped = Sandbox().shell(
      "oddsmith simulate risk-roll --trials 1000000000000 --output answer.txt & "
      "until [ -n \"$(ls -A)\" ]; do sleep 0.05; done; sleep 0.2; kill $!; wait $!; echo $?; ls -A");
  EXPECT_EQ(stopped.out, "143\n");
}

TEST(Output, AFullDiskIsAnError) {
  const Finished refused = oddsmith_with("werewolf --players 6 >/dev/full");
  EXPECT_EQ(refused.code, 3);
  EXPECT_TRUE(mentions(refused.err, "No space left"));
}

TEST(Output, AClosedPipeStopsTheWorkQuietly) {
  const Finished piped = oddsmith_with("simulate risk-roll --trials 1000000000000 --csv | head -n 1");
  EXPECT_EQ(piped.out, "outcome,attacker_losses,defender_losses\n");
  EXPECT_EQ(piped.err, "");
}

constexpr auto awkward_game = R"({"format": "oddsmith-game/1", "start": "a", "states": {
  "a": {"chance": [[0.5, "b"], [0.5, "c"]]},
  "b": {"outcome": "=1+1|\u001b[2J"}, "c": {"outcome": "`touch x`'\"<b>"}}})";

TEST(Names, StayTextInEveryForm) {
  EXPECT_TRUE(mentions(oddsmith_with("graph -", awkward_game).out, "=1+1|\\x1b[2J"));
  EXPECT_TRUE(mentions(oddsmith_with("graph - --csv", awkward_game).out, ",'=1+1|"));
  EXPECT_TRUE(mentions(oddsmith_with("graph - --markdown", awkward_game).out, "\\`touch x\\`'\"&lt;b&gt;"));
  const Sandbox folder;
  EXPECT_EQ(folder.shell("oddsmith graph - --plot odds.svg >/dev/null; ls -A", awkward_game).out,
            "odds.svg\n");
  EXPECT_TRUE(mentions(folder.read("odds.svg"), "`touch x`"));
}

TEST(Plot, DrawsEachShapeAndSaysWhatToInstall) {
  const Sandbox folder;
  folder.shell("oddsmith table werewolf --villagers 4..5 --wolves 1..2 --plot map.svg");
  EXPECT_TRUE(mentions(folder.read("map.svg"), "53.3%"));
  folder.shell("oddsmith risk --attackers 5 --defenders 3 --distributions --plot losses.png");
  EXPECT_TRUE(folder.read("losses.png").starts_with("\x89PNG"));
  const Finished refused =
      folder.shell("program=$(command -v oddsmith); PATH=/nowhere $program rps --plot mix.svg");
  EXPECT_EQ(refused.code, 2);
  EXPECT_TRUE(mentions(refused.err, "apt install gnuplot"));
}

}  // namespace
}  // namespace oddsmith::cli
