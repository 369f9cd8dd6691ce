#include <gtest/gtest.h>

#include "tests/api/asking.hpp"

namespace oddsmith::api {
namespace {

TEST(RpsCommand, AnalysesTheWell) {
  const auto answer = asked("rps well --analyse --against uniform --json").json();
  EXPECT_EQ(answer["parameters"], nlohmann::json({{"variant", "well"}}));
  EXPECT_EQ(answer["strategies"]["row"]["rock"]["exact"], "0");
  EXPECT_EQ(answer["analysis"]["unique"], nlohmann::json({{"row", true}, {"column", true}}));
  EXPECT_EQ(answer["analysis"]["dominated"]["column"].size(), 1);
  EXPECT_EQ(answer["analysis"]["dominated"]["column"]["rock"]["well"]["exact"], "1");
  EXPECT_EQ(answer["analysis"]["automorphisms"], "1");
  EXPECT_EQ(answer["against"]["optimal_payoff"]["exact"], "1/12");
  EXPECT_EQ(answer["against"]["best_response"], "paper");
}

TEST(RpsCommand, TextSaysWhatAnUnplayedOptionWouldCost) {
  EXPECT_TRUE(mentions(asked("rps well").out, "playing it would cost 1/3"));
}

TEST(RpsCommand, CsvKeepsTheAnalysis) {
  const std::string csv = asked("rps well --analyse --against rock=1 --csv").out;
  EXPECT_TRUE(mentions(csv, "dominated,row/rock,well,1,1\n"));
  EXPECT_TRUE(csv.ends_with("against,best_payoff,paper,1,1\n"));
  EXPECT_FALSE(mentions(csv, "least"));  // the rows of a CSV stay as they are; ranges are in the JSON
}

TEST(RpsCommand, UnlistedOptionsAreNeverPlayedByTheOpponent) {
  const auto against = asked("rps --against scissors=25%,rock=3/4 --json").json()["against"];
  EXPECT_EQ(against["best_response"], "paper");
  EXPECT_EQ(against["best_payoff"]["exact"], "1/2");
}

TEST(RpsCommand, CountsAreScaledAndEveryOptionIsRanked) {
  const Reply done = asked("rps --against Rock=30,paper=10 --json");
  EXPECT_EQ(done.json()["against"]["payoffs"]["paper"]["exact"], "3/4");
  EXPECT_EQ(done.json()["against"]["payoffs"]["scissors"]["exact"], "-1/2");
  const std::string text = asked("rps --against rock=30,paper=10").out;
  EXPECT_LT(text.rfind("paper"), text.rfind("rock"));
  EXPECT_LT(text.rfind("rock"), text.rfind("scissors"));
}

TEST(RpsCommand, BadInputNamesItsCause) {
  for (const auto& [arguments, cause] : {std::pair("rps spoon", "spoon"),
                                         {"rps cyclic", "--size"},
                                         {"rps well --size 5", "--size"},
                                         {"rps paley --size 13", "3 mod 4"},
                                         {"rps --against rock=0", "every share is 0"},
                                         {"rps --against rock=50%,paper=30%", "sum to 80%"},
                                         {"rps --against rock=90%,paper=1", "sum to 190%"},
                                         {"rps --against rock=1/2,paper=0.3", "sum to 80%"},
                                         {"rps --against rokc=1", "rokc"},
                                         {"rps --against rock=2,paper=-1", "probability"},
                                         {"rps --against rock", "NAME=P"},
                                         {"rps --dot --json", "--dot"},
                                         {"rps-designs 8", "odd"},
                                         {"matrix", "file is required"},
                                         {"matrix absent.csv", "absent.csv"}}) {
    const Reply run = asked(arguments);
    EXPECT_EQ(run.code, 2) << arguments;
    EXPECT_EQ(run.out, "") << arguments;
    EXPECT_TRUE(mentions(run.err, cause)) << run.err;
  }
  EXPECT_EQ(asked("rps cyclic --size 999999999").code, 3);
}

TEST(RpsCommand, DesignsAreListedInJson) {
  EXPECT_EQ(asked("rps-designs 7 --json").json()["designs"],
            nlohmann::json::parse(R"([{"beats": [1, 2, 3], "automorphisms": "7"},
                                      {"beats": [1, 2, 4], "automorphisms": "21"}])"));
}

TEST(MatrixCommand, EveryGuideGivesAValueThatNoDoubleHolds) {
  for (const std::string guide : {"auto", "glpk", "dense"}) {
    EXPECT_EQ(asked("matrix - --get payoff --lp " + guide,
                    "1e20,100000000000000000001\n100000000000000000001,1e20\n")
                  .out,
              "200000000000000000001/2\n");
  }
}

TEST(MatrixCommand, OfAConstantSumThePlayerWhoGetsMoreWins) {
  const std::string start = R"(NFG 1 R "" { "A" "B" } )";
  const auto outcomes = asked("matrix - --json", start + "{ 2 2 } 4 2 2 4 2 4 4 2").json()["outcomes"];
  EXPECT_EQ(outcomes["row_wins"]["exact"], "1/2");
  EXPECT_EQ(outcomes["column_wins"]["exact"], "1/2");
  EXPECT_EQ(asked("matrix - --get draw", start + "{ 1 1 } 3 3").out, "1\n");
  EXPECT_EQ(asked("matrix - --get row_wins", start + "{ 1 1 } -1 -5").out, "1\n");
  EXPECT_EQ(
      asked("simulate matrix - --trials 9 --json", start + "{ 1 1 } 2 4").json()["counts"]["column_wins"], 9);
}

TEST(MatrixCommand, OnlyAGameThatIsTheSameForBothHasAutomorphisms) {
  const auto analysis = asked("matrix - --analyse --json", "5,0\n2,2\n0,5\n").json()["analysis"];
  EXPECT_FALSE(analysis.contains("automorphisms"));
  EXPECT_EQ(analysis["dominated"]["row"]["2"].size(), 2);
}

TEST(MatrixCommand, TheFlagsSettleWhatHoldsNames) {
  const auto value = [](const std::string& flags) {
    const Reply done = asked("matrix - --get payoff " + flags, "0,1,2\n1,8,7\n2,6,5\n");
    return done.out + done.err;
  };
  EXPECT_EQ(value("--header no --names no"), "2\n");
  EXPECT_EQ(value("--header no --names yes"), "7\n");
  EXPECT_EQ(value("--header yes --names yes"), "7\n");
  EXPECT_TRUE(mentions(value(""), "--header yes") && mentions(value(""), "--names yes"));
  EXPECT_EQ(asked("matrix - --header yes --names yes --get payoff", "card,10,J\n10,0,-1\nJ,1,0\n").out,
            "0\n");
  EXPECT_TRUE(mentions(asked("matrix - --header no --names no", "O,1\n2,3\n").err, "'O' is not a number"));
}

TEST(MatrixCommand, AChartSpeaksInWinRates) {
  const std::string chart = ",a,b\na,-,58%\nb,42%,-\n";
  const std::string text = asked("matrix - --win-rates --against a=1,b=3", chart).out;
  EXPECT_TRUE(mentions(text, "it would win 42.00%") && mentions(text, "56.00%") && mentions(text, "48.00%"))
      << text;
  EXPECT_FALSE(mentions(text, "draw") || mentions(text, "payoff")) << text;
}

TEST(MatrixCommand, TheOutcomesOfAChartAreTheChancesToWinAGame) {
  // a and b are twins, so every mix of them is optimal.
  const std::string chart = ",a,b,c\na,-,50%,58%\nb,,-,58%\nc,,,-\n";
  const auto answer = asked("matrix - --win-rates --json --cross-check 2000", chart).json();
  EXPECT_EQ(answer["outcomes"]["row_wins"]["exact"], "1/2");
  EXPECT_EQ(answer["outcomes"]["draw"]["exact"], "0");
  EXPECT_FALSE(answer.contains("depends_on_strategies"));
  EXPECT_EQ(answer["cross_check"]["verdict"], "consistent");
}

TEST(MatrixCommand, TheAnswerSaysWhatWasRead) {
  const std::string table = ",L,R,Total\nU,3,-1,2\nD,-2,5,3\n";
  const auto read = asked("matrix - --json", table).json()["read"];
  EXPECT_EQ(read["shape"], "payoffs");
  EXPECT_EQ(read["left_out"], nlohmann::json({"column 'Total'"}));
  EXPECT_EQ(read["cells"][1][0], nlohmann::json({{"line", 3}, {"column", 2}, {"text", "-2"}}));
  const Reply text = asked("matrix -", table);
  EXPECT_TRUE(mentions(text.out, "Left out: column 'Total'"));
  EXPECT_EQ(text.err, "");
}

TEST(MatrixCommand, TwinsShareTheirWeightInAnyWay) {
  const std::string twins = "1,0\n1,0\n0,1\n";
  const auto ranges = asked("matrix - --analyse --json", twins).json()["analysis"]["ranges"];
  EXPECT_EQ(ranges["row"]["2"]["least"]["exact"], "0");
  EXPECT_EQ(ranges["row"]["2"]["most"]["exact"], "1/2");
  EXPECT_EQ(ranges["column"]["1"]["least"]["exact"], "1/2");
  EXPECT_TRUE(mentions(asked("matrix - --analyse", twins).out, "from 0   to 1/2"));
}

TEST(MatrixCommand, ArrowsPointFromTheWinner) {
  const std::string classic = asked("rps --dot").out;
  EXPECT_TRUE(mentions(classic, R"("paper" -> "rock";)"));
  EXPECT_FALSE(mentions(classic, R"("rock" -> "paper")"));
  EXPECT_TRUE(mentions(asked("matrix - --dot", "-3,0\n").out, R"("column: 1" -> "row: 1" [label="3"];)"));
}

TEST(MatrixCommand, NamesStayText) {
  const std::string game = R"({"rows": ["=a\"\\\u001b[0m", "b"], "payoffs": [[0], [1]]})";
  EXPECT_TRUE(mentions(asked("matrix - --dot", game).out, R"("row: =a\"\\)"));
  for (const std::string form : {"--dot", "--analyse --against uniform", "--analyse --csv"}) {
    const Reply run = asked("matrix - " + form, game);
    EXPECT_EQ(run.code, 0);
    EXPECT_FALSE(mentions(run.out, "\x1b") || mentions(run.out, ",=a")) << form;
  }
}

}  // namespace
}  // namespace oddsmith::api
