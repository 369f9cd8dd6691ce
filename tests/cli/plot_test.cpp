#include <gtest/gtest.h>

#include "tests/cli/program.hpp"

namespace oddsmith::cli {
namespace {

constexpr auto awkward_game = R"({"format": "oddsmith-game/1", "start": "a", "states": {
  "a": {"chance": [[0.5, "b"], [0.5, "c"]]},
  "b": {"outcome": "=1+1|\u001b[2J"}, "c": {"outcome": "`touch x`'\"<b>"}}})";

TEST(Names, StayTextInEveryForm) {
  EXPECT_TRUE(mentions(oddsmith_with("graph -", awkward_game).out, "=1+1|\\x1b[2J"));
  EXPECT_TRUE(mentions(oddsmith_with("graph - --csv", awkward_game).out, ",\"'=1+1|"));
  EXPECT_TRUE(mentions(oddsmith_with("graph - --markdown", awkward_game).out, "\\`touch x\\`'\"&lt;b&gt;"));
  const Sandbox folder;
  EXPECT_EQ(folder.shell("oddsmith graph - --plot odds.svg >/dev/null; ls -A", awkward_game).out,
            "odds.svg\n");
  EXPECT_TRUE(mentions(folder.read("odds.svg"), "`touch x`"));
}

TEST(Plot, DrawsEachShapeAndSaysWhatToInstall) {
  const Sandbox folder;
  folder.shell("oddsmith table werewolf --villagers 1..7 --wolves 1..7 --plot map.svg");
  EXPECT_TRUE(mentions(folder.read("map.svg"), "marks 50%"));
  EXPECT_TRUE(mentions(folder.read("map.svg"), "53.3%"));
  folder.shell("oddsmith risk --attackers 5 --defenders 3 --distributions --plot losses.png");
  EXPECT_TRUE(folder.read("losses.png").starts_with("\x89PNG"));
  const Finished refused =
      folder.shell("program=$(command -v oddsmith); PATH=/nowhere $program rps --plot mix.svg");
  EXPECT_EQ(refused.code, 2);
  EXPECT_TRUE(mentions(refused.err, "apt install gnuplot"));
}

TEST(Plot, AShortAxisGivesLinesUnderTheTitleThatWasAskedFor) {
  const Sandbox folder;
  folder.shell(
      "oddsmith table werewolf --vary win=elimination,parity --players 6..13 --title Mine --plot lines.svg");
  const std::string picture = folder.read("lines.svg");
  for (const char* text : {">Mine<", ">players (wolves)<", ">12 (3)<", ">parity<"})
    EXPECT_TRUE(mentions(picture, text)) << text;
  EXPECT_FALSE(mentions(picture, "marks 50%"));
}

TEST(Plot, EqualStrategiesAreShownOnce) {
  const Sandbox folder;
  EXPECT_TRUE(mentions(folder.shell("oddsmith rps well --plot mix.svg").out, "both play"));
  EXPECT_FALSE(mentions(folder.read("mix.svg"), ">column<"));
}

TEST(Plot, LabelsAndTitlesStayAsTheyWereWritten) {
  const Sandbox folder;
  const std::string name = std::string(76, 'a') + " 'b.csv";  // the title wraps before the apostrophe
  const std::string options = R"('90s deck,5'' gun,a]]>b,&#x3c;,Bob's @home,@ann,6" @a\,@b)";
  folder.write(name, ',' + options + "\nrow,1,2,3,4,5,6,7,8\n");
  const Finished done =
      folder.shell("oddsmith matrix \"" + name + R"(" --plot odds.svg >/dev/null && python3 -c '
import xml.etree.ElementTree as xml
print(*(text.strip() for text in xml.parse("odds.svg").getroot().itertext()), sep="|")')");
  ASSERT_EQ(done.code, 0) << done.err;
  for (const char* label : {"|'90s deck|", "|5'' gun|", "|a]]>b|", "|&#x3c;|", "|'b.csv", "|Bob's @home|",
                            "|@ann|", R"(|6" @a\|)", "|@b|"})
    EXPECT_TRUE(mentions(done.out, label)) << label;
}

TEST(Plot, APictureThatIsCutShortIsAnErrorAndLeavesNoFile) {
  EXPECT_EQ(Sandbox().shell("(ulimit -f 4; oddsmith rps --plot mix.png >/dev/null); echo $?; ls -A").out,
            "3\n");
}

}  // namespace
}  // namespace oddsmith::cli
