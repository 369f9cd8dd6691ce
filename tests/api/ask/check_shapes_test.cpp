// Six players with one wolf: the village wins on day 1 with 4 survivors (1/5) or on day 2 with 2 (4/15), and
// otherwise the wolf is the only survivor of day 2 (8/15).
#include <gtest/gtest.h>

#include "tests/api/asking.hpp"

namespace oddsmith::api {
namespace {

Reply check_six(const std::string& data, const std::string& options = "") {
  return asked("check werewolf --players 6 --json --detect 100% --data - " + options, data);
}

std::string repeated_rows(const std::string& row, int times) {
  std::string rows;
  for (int i = 0; i < times; ++i) rows += row;
  return rows;
}

struct Shape {
  std::string data;
  std::string options{};
};

TEST(CheckShapes, EveryShapeOfTheSameGamesGivesTheSameCount) {
  const std::vector<Shape> shapes = {
      {"outcome\n" + repeated_rows("wolves_win\n", 8) + repeated_rows("Village Wins\n", 7)},
      {repeated_rows("wolves win\n", 8) + repeated_rows("village wins\n", 7)},
      {"Days,Survivors\n" + repeated_rows("2,1\n", 8) + repeated_rows("2,2\n1,4\n", 3) + "2.0,2.0\n"},
      {"# days survivors count\n2 1 8\n2 2 4\n1 4 3\n"},
      {"outcome,count\nwolves_win,8\nvillage_wins,7\nTotal,15\n"},
      {"outcome,count\nwolves_win,8\n", "--trials 15"},
      {"Outcome;Rate;Trials\nwolves_win;53,3 %;15\nvillage_wins;0,47;15\n"},
      {"wolves_win,village_wins\n5,5\n3,2\n"},
      {"Outcome,\nwolves_win,village_wins\n8,7\n"},
      {"Trials of my game\n\nOutcome Count\nwolves win 8\nvillage wins 7\n"},
      {"Wolves Win  Village Wins  Trials\n53%  47%  15\n"},
      {"wolves_win\n" + repeated_rows("True\n", 8) + repeated_rows("False\n", 7)},
      {"wolves_win\n" + repeated_rows("1\n", 8) + repeated_rows("0\n", 7)},
      {"wolves_win,days\n" + repeated_rows("1,2\n", 8) + repeated_rows("0,1\n", 7)},
      {"days,wolves_win,village_wins\n1,0,3\n2,8,4\n3,0,0\n"},
      {"days,wolves_win,village_wins\n1,0,3\n2,8,4\n", "--trials 15"},
      {"days,wolves_win,village_wins\n2.0,3,2\n1.7,5,5\n"},
      {"days,wolves_win,village_wins\n2,3,2\n2,5,5\n"},
      {"wolves_win,village_wins\n8,7\n0,0\n"},
      {"wolves_win,trials\n0.5333333611488342,15\n"},
      {"trials,15\nwolves_win,8\n"},
      {"Wolves win: 8\nVillage wins: 7\n"},
      {"      7 village_wins\n      8 wolves_win\n"},
      {"      1 outcome\n      7 village_wins\n      8 wolves_win\n"},
      {"Outcomes:\nTotal wins: 15\n  wolves_win 8\n  village_wins 7\n"},
      {"days,wolves_win,village_wins\n1.0,0.0,3.0e0\n2,8,4\n"},
      {"outcome,n\nwolves_win,8\nvillage_wins,7\n"},
      {"outcome,\nwolves_win,8\nvillage_wins,7\n", "--map \"column 2=count\""},
      {"loser\n" + repeated_rows("village\n", 8) + repeated_rows("wolves\n", 7)},
      {"winner,count\nmafia,8\nTown,7\n"},
      {"werewolves: 8\nvillagers: 7\n"},
      {"Wolves won 8 of 15 games\n"},
      {"Wolves\u00A0won\u00A08\u00A0of\u00A015 games\n"},
      {"outcome,count,All\nwolves_win,8,8\nvillage_wins,7,7\nAll,15,15\n"},
      {"wolves_win,village_wins,win_rate\n8,7,0.533\n"},
      {"Werewolf, 1 wolf\nWolves win: 8\nVillage wins: 7\nWin rate: 53.3%\n"},
      {"Wolf wins: 8/15\n"},
      {"wolves_win,total\n8,15\n"},
      {"games,wolves_win,village_wins\n5,3,2\n10,5,5\n15,8,7\n"},
      {"outcome,count\nwolves_win,3\nvillage_wins,2\nwolves_win,5\nvillage_wins,5\nwolves_win,8\nvillage_"
       "wins,7\n"},
      {"Row Labels,Count of winner,Average of days\nvillage,7,1.57\nwolves,8,2\n"},
      {R"({"trials": 15, "began": "noon", "players": 6, "results": [{"wolves_win": 5, "village_wins": 5}, {"wolves_win": 3, "village_wins": 2}]})"},
      {"\"\",\"Var1\",\"Freq\"\n\"1\",\"village_wins\",7\n\"2\",\"wolves_win\",8\n\"3\",\"Sum\",15\n"},
      {"\"Var1\" \"Freq\"\n\"1\" \"village_wins\" 7\n\"2\" \"wolves_win\" 8\n"},
      {"Var1,Freq\nvillage_wins,0.467\nwolves_win,0.533\n", "--trials 15"},
      {"outcome,proportion\nwolves_win,0.533\nvillage_wins,0.467\n", "--trials 15"},
      {"Row Labels,Count of game\nvillage_wins,7\nwolves_win,8\nGrand Total,15\n"},
      {"winner,days,0\nwolves,2,8\nvillage,2,4\nvillage,1,3\nAll,,15\n"},
      {"outcome\nwolves_win    8\nvillage_wins  7\nName: count, dtype: int64\n"},
      {"winner\nwolves    8\nvillage   7\ndtype: int64\n"},
      {"game,who\n" + repeated_rows("a,wolves\n", 8) + repeated_rows("b,Village won\n", 7)},
      {"win,days\n" + repeated_rows("wolves,2\n", 8) + repeated_rows("village,2\n", 7)},
      {"loser,winner\n" + repeated_rows("village,wolves\n", 8) + repeated_rows("wolves,village\n", 7)},
      {"Playing with random players\nseed: 4\nWolves win: 8 (53.3%)\nVillage wins: 7 (46.7%)\nTook 2.4 s, 3 "
       "MB\n"},
      {"[INFO] start\n[INFO] wolves_win=8, village_wins=7\n"},
      {"Outcome summary\nwolves won: 8 of 15 games\nvillage won: 7 of 15 games\n"},
      {"The wolves win 8 (0.53)\nThe village wins 7 (0.47)\n"},
      {"Wolves win: 53.3% (15 games)\nVillage wins: 46.7% (15 games)\n"},
      {"Wolves win: 53.3% (8 games)\nVillage wins: 46.7% (7 games)\n"},
      {"Wolves win: 53.3% (15 trials)\n", "--trials 15"},
      {"15 games: wolves win 8, village wins 7\n"},
      {"outcome,count\nwolves_win,8\nvillage_wins,7\nTotal Result,15\n"},
      {"Wolves win: 8\nVillage wins: 7\nDays: 27\n", "--map Days="},
      {"Starting...\noutcome,count\nwolves_win,8\nvillage_wins,7\n(blank),\nElapsed: 2 s\n"},
      {"days,survivors\n" + repeated_rows("wolves_win,2,1\n", 8) + repeated_rows("village_wins,2,2\n", 7)},
      {"Counter({'wolves_win': 8, 'village_wins': 7})\n"},
      {"8 games lost.\n7 games won!\n", R"(--map "games lost=wolves_win" "games won=village_wins")"},
      {"x,8,wolves_win\ny,7,village_wins\n", "--columns ,count,outcome"},
      {"Report\n\nwho,days\nwolves_win,8\nvillage_wins,7\n", "--columns outcome,count"},
      {"0,1\nwolves_win,8\nvillage_wins,7\n", "--columns outcome,count"},
      {"village_wins,wolves_win\n8,7\n", "--columns wolves_win,village_wins"},
      {"count outcome\n8 wolves_win\n7 village_wins\n"},
      {"players,wolves_win,village_wins\n99,8,7\n", "--map players="},
      {R"({"trials": 15, "results": [{"outcome": "wolves_win", "rate": 0.53}]})"},
      {R"({"outcome": ["wolves_win", "village_wins"], "count": [8, 7]})"},
      {R"({"outcome": {"0": "wolves_win", "1": "village_wins"}, "count": {"0": 8, "1": 7}})"},
      {"winner,n\nW,8\nV,7\n", "--map winner=outcome n=count --map W=wolves_win V=village_wins"},
      {R"({"wolves_win": 8, "village_wins": "7"})"},
      {R"({"trials": 15, "outcomes": {"wolves_win": 0.533}})"},
      {R"({"survivors": {"1": 8, "2": 4, "4": 3}})"},
      {"[" + repeated_rows(R"("wolves_win", "village_wins",)", 7) + R"("wolves_win"])"},
      {repeated_rows("{\"outcome\": \"wolves_win\", \"days\": 2}\n", 8) +
       repeated_rows("{\"days\": 1, \"outcome\": \"village_wins\"}\n", 7)},
  };
  for (const auto& [data, options] : shapes) {
    const Reply done = check_six(data, options);
    ASSERT_EQ(done.code, 0) << data << done.err;
    const nlohmann::json report = done.json();
    EXPECT_EQ(report["trials"], 15) << data;
    EXPECT_EQ(report["cells"][0]["name"], "wolves_win") << data;
    EXPECT_EQ(report["cells"][0]["observed"], 8) << data;
  }
}

TEST(CheckShapes, CountsMayHaveThousandsSeparators) {
  for (const char* data :
       {"wolves_win,village_wins\n\"8,000\",\"7,000\"", "wolves_win;village_wins\n8.000;7.000",
        "outcome\tcount\nwolves_win\t8 000\nvillage_wins\t7'000", "wolves_win,village_wins\n8e3,7000.0"}) {
    EXPECT_EQ(check_six(data).json()["trials"], 15'000) << data;
  }
}

TEST(CheckShapes, AMeasureBesideANumberOfTrialsIsAMean) {
  EXPECT_EQ(check_six("days,trials\n1.80,10000").code, 0);
  EXPECT_EQ(check_six("days,trials\n1.85,10000").code, 1);
  EXPECT_EQ(check_six("days\n2", "--trials 10000").code, 0);
  EXPECT_EQ(check_six("wolves_win,Mean Days\n53%,1.85", "--trials 10000").code, 1);
}

TEST(CheckShapes, SeveralRunsOfMeansAddUp) {
  EXPECT_EQ(check_six("days,trials\n2.0,5\n1.8,5\n").json()["trials"], 10);
}

TEST(CheckShapes, RowsOfEquallyManyTrialsAreRunsEvenWithWholeMeans) {
  EXPECT_EQ(check_six("wolves_win,village_wins,survivors\n3,1,1\n2,2,2\n").code, 0);
}

TEST(CheckShapes, ARuleBesideAListHoldsForItsItems) {
  const Reply done = asked("check werewolf --json --detect 100% --data -",
                           R"({"players": 6, "results": [{"wolves_win": 8, "village_wins": 7}]})");
  EXPECT_EQ(done.json()["rows"][0]["parameters"]["players"], 6);
}

TEST(CheckShapes, AMeasureBesideAColumnAnOutcomeIsTestedJointly) {
  for (const char* data :
       {"wolves_win,days\nfalse,2\ntrue,1\n", "days,wolves_win,village_wins\n2,8,4\n1,1,3\n"}) {
    const nlohmann::json impossible = check_six(data).json()["impossible"];
    EXPECT_EQ(impossible["name"], "wolves_win, days=1") << data;
    EXPECT_EQ(impossible["line"], 3) << data;
  }
}

TEST(CheckShapes, TheReportNamesTheShapeAndWhatWasLeftOut) {
  const Reply done = check_six("My run\n\ngame,outcome,seed\n1,wolves_win,1002\n2,wolves_win,1003\n");
  EXPECT_EQ(done.err, "");
  EXPECT_EQ(done.json()["read"]["shape"], "trials");
  EXPECT_EQ(done.json()["read"]["left_out"], nlohmann::json({"line 1, 'My run'", "'game'", "'seed'"}));
}

TEST(CheckShapes, AMeanBesideEachCountIsTested) {
  EXPECT_EQ(check_six("outcome,count,Average of days\nvillage_wins,700,1.57\nwolves_win,800,2.00\n").code, 0);
  EXPECT_EQ(check_six("outcome,count,Average of days\nvillage_wins,700,1.20\nwolves_win,800,2.00\n").code, 1);
}

TEST(CheckShapes, AWholeMeanIsAsPreciseAsTheOthersInItsColumn) {
  EXPECT_EQ(check_six("outcome,count,Average of days\nvillage_wins,700,1.571\nwolves_win,800,2\n").code, 0);
  EXPECT_EQ(check_six("outcome,count,Average of days\nvillage_wins,700,1.857\nwolves_win,800,2\n").code, 1);
}

TEST(CheckShapes, TheTextThatSimulatePrintsIsRead) {
  for (const std::string game : {"werewolf --players 7", "risk --attackers 4 --defenders 3", "rps well"}) {
    const std::string printed = asked("simulate " + game + " --trials 2000 --seed 1").out;
    const Reply done = asked("check " + game + " --json --data -", printed);
    ASSERT_EQ(done.code, 0) << printed;
    EXPECT_EQ(done.json()["trials"], 2000) << printed;
  }
  const std::string six = asked("simulate werewolf --players 6 --trials 2000 --seed 1").out;
  EXPECT_EQ(asked("check werewolf --players 7 --data -", six).code, 1);
}

TEST(CheckShapes, AGridIsASweepOverTheRulesInItsCorner) {
  // One attacker beats one defender 15 times in 36, and two 55/216 * 15/36 of the time.
  for (const std::string corner : {"attackers\\defenders", "Attackers / Defenders"}) {
    const auto check = [&](const char* row) {
      return asked("check risk --trials 10000 --data -", corner + ",1,2\n" + row);
    };
    EXPECT_EQ(check("1,41.7%,10.6%\n").code, 0);
    EXPECT_EQ(check("1,10.6%,41.7%\n").code, 1);
  }
}

TEST(CheckShapes, BadDataAreRefusedWithTheCause) {
  const std::vector<std::pair<Shape, std::string>> cases = {
      {{""}, "no trials"},
      {{"outcome,count\n"}, "no trials"},
      {{"outcome,count\nwolves_win,0\n"}, "no trials"},
      {{"[]"}, "no trials"},
      {{"outcome\nwolves_win\npirates\n"}, "line 3: 'pirates' is no outcome"},
      {{R"({"counts": {"wolves_win": 1, "village_wins": 1, "pirates": 1}})"}, "'pirates' is no outcome"},
      {{"a,b\n1,2\n"}, "--map"},
      {{"game,outcome,days\n-,,-\n1,wolves_win,2\n"}, "line 2"},
      {{"Game 0: Wolves win\nGame 1: Village win\nGame 2: Wolves win\n"}, "--columns"},
      {{"days\n2\nNaN\n"}, "line 3: under 'days', 'NaN' should be a whole number"},
      {{"days,count\n2,\n"}, "empty"},
      {{"days,count\n2,-1\n"}, "'-1'"},
      {{"days,Days\n2,2\n"}, "twice"},
      {{"outcome,rate\nwolves_win,0,53\n"}, "3 cells"},
      {{"outcome,rate\nwolves_win,53%\n"}, "--trials"},
      {{"wolves_win\n8\n"}, "--trials"},
      {{"wolves_win\n53.3\n", "--trials 1000"}, "a count or a percentage"},
      {{"wolves_win\n53.3%\n", "--trials 10"}, "no count out of 10"},
      {{"wolves_win,village_wins\n60%,60%\n", "--trials 100"}, "add up"},
      {{"wolves_win,village_wins\n8,7\n", "--trials 100"}, "add up"},
      {{"outcome\nwolves_win\n", "--trials 100"}, "add up"},
      {{"wolves_win,trials\n8,15\n", "--trials 100"}, "--trials says 100"},
      {{"players,wolves_win\n8,77%\n", "--trials 100"}, "but 6 was asked for"},
      {{"outcome,n\nwolves_win,8\n", "--map n=cuont"}, "did you mean 'count'"},
      {{"side,won\nwolves,0\nvillage,1\n"}, "whether the side under 'side' won"},
      {{"outcome,dayz\nwolves_win,2\n"}, "--map 'dayz=days'"},
      {{"Row Labels,Sum of days\nvillage,11\nwolves,16\n"}, "with its `count`"},
      {{R"({"wolves": 2, "results": [{"wolves_win": 8, "village_wins": 7}]})"}, "ask for --wolves 2"},
      {{"w,n\nwolves_win,8\n", "--map w=outcome,n=count"}, "separated by spaces"},
      {{"Wolves win: 8\nVillage wins: 7\nDays: 27\n"}, "--map 'Days=total_days'"},
      {{",index,days\n0,2,80\n1,1,20\n"}, "--map 'index=days' --map 'days=count'"},
      {{R"([{"index": 2, "days": 80}, {"index": 1, "days": 20}])"}, "--map 'index=days'"},
      {{"outcome,1,2\nvillage_wins,30,40\nwolves_win,0,80\n"}, "with one number beside it"},
      {{"outcome,expected,observed\nwolves_win,80,78\nvillage_wins,70,72\n"}, "--map 'observed=count'"},
      {{"outcome,game\nwolves_win,80\nvillage_wins,70\n"}, "--map 'game=count'"},
      {{"x,8,wolves_win\ny,7,village_wins\n"}, "--columns"},
      {{"wolves_win,2,500\nvillage_wins,2,400\n"}, "--columns"},
      {{"who,days\nwolfs,2\nvillage,2\n"}, "'wolfs' is no outcome"},
      {{"outcome,\nwolves_win,80\nvillage_wins,70\n"}, "--map 'column 2=count'"},
      {{"8 games lost.\n7 games won.\n"}, "'games lost, games won' names no outcome"},
      {{"a,b\nwolves,village\nvillage,wolves\n"}, "'a' and 'b' both"},
      {{"wolves_win,8\n", "--columns outcome,cuont"}, "did you mean 'count'"},
      {{"wolves_win\n1\n0\n5\n"}, "--trials"},
      {{"wolves_win,village_wins,days\ntrue,true,2\ntrue,false,2\n"}, "exactly one outcome"},
      {{"days,wolves_win,village_wins\n1,0,3\n2,8,4\n", "--trials 100"}, "add up"},
      {{"run,outcome,rate,trials\n1,wolves_win,0.27,100\n2,wolves_win,0.26,100\n"}, "add up"},
      {{"Pirates win: 7\nWolves win: 8\n"}, "'Pirates win' is no name of this game"},
      {{"wolves_win,village_wins,days\n1,0,2\n0,1,1\n0,0,2\n"},
       "line 4: a trial must have exactly one outcome"},
  };
  for (const auto& [shape, cause] : cases) {
    const Reply done = check_six(shape.data, shape.options);
    EXPECT_EQ(done.code, 2) << shape.data;
    EXPECT_EQ(done.out, "");
    EXPECT_NE(done.err.find(cause), std::string::npos) << shape.data << done.err;
  }
}

}  // namespace
}  // namespace oddsmith::api
