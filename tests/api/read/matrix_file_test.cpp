#include "api/read/matrix/matrix_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "solver/error.hpp"
#include "solver/number/format.hpp"
#include "tests/api/asking.hpp"

namespace oddsmith::api {
namespace {

MatrixFile matrix_from(const std::string& bytes, bool win_rates = false) {
  TextFile file = TextFile::of_bytes("game", bytes);
  return read_matrix(file, {win_rates ? CellKind::win_rate : CellKind::payoff});
}

// "rows | columns | payoffs"
std::string game_in(const std::string& bytes, bool win_rates = false) {
  const auto rules = matrix_from(bytes, win_rates).rules;
  std::vector<std::string> payoffs;
  for (const std::uint32_t cell : rules->payoffs.cells)
    payoffs.push_back(to_string(rules->payoffs.values[cell]));
  return fmt::format("{} | {} | {}", fmt::join(rules->rows, ","), fmt::join(rules->columns, ","),
                     fmt::join(payoffs, " "));
}

testing::AssertionResult is_refused(const std::string& bytes, std::string_view cause,
                                    bool win_rates = false) {
  try {
    return testing::AssertionFailure() << "read as " << game_in(bytes, win_rates);
  } catch (const InputError& error) {
    return testing::AssertionResult(std::string_view(error.what()).find(cause) != std::string_view::npos)
           << error.what();
  }
}

std::string notes_on(const std::string& bytes, bool win_rates = false) {
  std::string notes;
  for (const Message& note : matrix_from(bytes, win_rates).warnings) notes += note.worded() + '\n';
  return notes;
}

std::string nfg_with(const std::string& rest) { return "NFG 1 R \"title\" { \"A\" \"B\" }\n" + rest; }

TEST(MatrixTable, HeaderAndNamesAreFoundSeparately) {
  EXPECT_EQ(game_in("1,0\n0,1\n"), "1,2 | 1,2 | 1 0 0 1");
  EXPECT_EQ(game_in("L,R\n1,0\n0,1\n"), "1,2 | L,R | 1 0 0 1");
  EXPECT_EQ(game_in("U,1,0\nD,0,1\n"), "U,D | 1,2 | 1 0 0 1");
  for (const std::string corner : {",", "kick,", ""}) {
    EXPECT_EQ(game_in(corner + "L,R\nU,1,0\nD,0,1\n"), "U,D | L,R | 1 0 0 1");
  }
  EXPECT_EQ(game_in("  L R\nU 1 0\nD 0 1\n"), "U,D | L,R | 1 0 0 1");
}

TEST(MatrixTable, NumbersAreNamesOnlyBesideAnEmptyOrLoneCorner) {
  EXPECT_EQ(game_in(",5,6\n7,1,0\n8,0,1\n"), "7,8 | 5,6 | 1 0 0 1");
  EXPECT_EQ(game_in("bid,5,6\n7,1,0\n8,0,1\n"), "7,8 | 5,6 | 1 0 0 1");
  EXPECT_EQ(game_in(",10,J\n10,0,-1\nJ,1,0\n"), "10,J | 10,J | 0 -1 1 0");
  EXPECT_EQ(game_in("id,L\n7,1\n8,0\n"), "1,2 | id,L | 7 1 8 0");
  EXPECT_TRUE(is_refused("card,10,J\n10,0,-1\nJ,1,0\n", "first cell empty"));
}

TEST(MatrixTable, ATitleIsNoHeaderWhereSpacesSeparate) {
  for (const std::string title : {"Game 1\n", "Game 1\n\n", "My very own game\n\n"})
    EXPECT_EQ(game_in(title + "3 0\n0 1\n"), "1,2 | 1,2 | 3 0 0 1") << title;
  EXPECT_EQ(game_in("Payoff matrix\n\n3 0 1\n0 2 1\n"), "1,2 | 1,2,3 | 3 0 1 0 2 1");
  EXPECT_EQ(game_in("  L R\n0 3 0\n1 0 1\n"), "0,1 | L,R | 3 0 0 1");
  EXPECT_EQ(game_in("bid 1 2\n\n1 9 5\n2 4 8\n"), "1,2 | 1,2 | 9 5 4 8");
  EXPECT_TRUE(is_refused("L R\n\n1 9 5\n2 4 8\n", "this could be a title"));
  EXPECT_TRUE(is_refused("Payoff matrix\n3 0 1\n0 2 1\n", "line 1: this could be a title"));
}

TEST(MatrixTable, AMarkdownRuleMayBeShort) {
  for (const std::string rule : {"|-|-|\n", "|:--|--:|\n"})
    EXPECT_EQ(game_in("|L|R|\n" + rule + "|3|0|\n"), "1 | L,R | 3 0") << rule;
}

TEST(MatrixTable, MayHaveOneRowOrOneColumn) {
  EXPECT_EQ(game_in("7"), "1 | 1 | 7");
  EXPECT_EQ(game_in("U,1,2\n"), "U | 1,2 | 1 2");
  EXPECT_EQ(game_in("L\n1\n2\n"), "1,2 | L | 1 2");
}

TEST(MatrixTable, EveryNumberIsReadExactly) {
  EXPECT_EQ(game_in("0.50000000001,1e-3\n2/3,55%\n"),
            "1,2 | 1,2 | 50000000001/100000000000 1/1000 2/3 11/20");
  EXPECT_EQ(matrix_from("1e400,0\n").rules->payoffs(0, 0), power(10, 400));
  EXPECT_EQ(game_in("Odds\r\n\r\n;Gr\xFCn;Rot\r\nA;0,5;-1\r\nB;2;1,25\r\n"), "A,B | Grün,Rot | 1/2 -1 2 5/4");
}

TEST(MatrixTable, TotalsAreLeftOutWithANote) {
  const std::string table = ",L,R,,Total\nU,1,0,,1\nD,0,2,,2\nTotal,1,2,,\n";
  EXPECT_EQ(game_in(table), "U,D | L,R | 1 0 0 2");
  EXPECT_EQ(matrix_from(table).warnings.size(), 2);
  EXPECT_EQ(game_in("low,1\nhigh,3\ntotal,2\n"), "low,high,total | 1 | 1 3 2");
  EXPECT_EQ(game_in(",a,b,Average\na,-,60%,55%\nb,,-,45%\n", true), "a,b | a,b | 0 1/5 -1/5 0");
}

TEST(MatrixTable, AMarginIsLeftOutOnlyIfItHoldsWhatItsNameSays) {
  for (const char* table : {",L,R,All\nU,1,0,1\nD,0,2,2\nAll,1,2,3\n", ",L,R,All\nU,1,0,0.5\nD,0,2,1\n",
                            ",L,R,Row min\nU,1,0,0\nD,0,2,0\nColumn max,1,2,\n",
                            ",L,R,Min,Max\nU,1,0,0,1\nD,0,2,0,2\n", ",index,L,R\nU,0,1,0\nD,1,0,2\n"}) {
    EXPECT_EQ(game_in(table), "U,D | L,R | 1 0 0 2") << table;
    EXPECT_TRUE(mentions(notes_on(table), "left out")) << table;
  }
  EXPECT_EQ(game_in("Ann,1,0\nBob,0,2\nMax,1,1\n"), "Ann,Bob,Max | 1,2 | 1 0 0 2 1 1");
}

TEST(MatrixTable, ASecondReadingGetsANoteAndAPlainTableNone) {
  for (const auto& [table, note] : {std::pair("0,1,2\n3,5,2\n", "header = yes"),
                                    {"deck,1,2\na,3,5\nb,4,4\n", "header = yes"},
                                    {"1,7\n2,5\n3,9\n", "names = yes"},
                                    {"id,L\n7,1\n4,0\n", "names = yes"},
                                    {"l,5\n3,4\n", "'l'"},
                                    {"l 5\n3 4\n", "'l'"},
                                    {",5\n3,4\n", "first cell is empty"},
                                    {"2,1 0,0\n0,0 1,2\n", "pair of payoffs"}})
    EXPECT_TRUE(mentions(notes_on(table), note)) << table;
  for (const char* table :
       {"3,1\n0,2\n", ",0,1\n0,3,1\n1,0,2\n", "2,05 1,5\n0,5 3,5\n", ",L,R\nU,1,2\nD,2,5\n"})
    EXPECT_EQ(notes_on(table), "") << table;
}

TEST(MatrixTable, AColumnOfWordsIsLeftOutOnlyWhereItCannotBeAnOption) {
  const std::string noted = ",l,r,Notes\nu,1,2,risky\nd,3,4,\n";
  EXPECT_EQ(game_in(noted), "u,d | l,r | 1 2 3 4");
  EXPECT_NE(notes_on(noted).find("'Notes' holds no numbers"), std::string::npos);
  EXPECT_TRUE(is_refused(",l,r,m\nu,1,2,x\nd,3,4,y\n", "'x' is not a number"));
  EXPECT_EQ(game_in(",a,b,Tier\na,-,60%,S\nb,40%,-,A\n", true), "a,b | a,b | 0 1/5 -1/5 0");
  EXPECT_TRUE(is_refused(",a,b,Games\na,-,60%,90\nb,40%,-,70\n", "there is no row for 'Games'", true));
}

TEST(MatrixTable, APivotTableIsItsCells) {
  for (const char* pivot :
       {",x,y,Total Result\na,3,-1,2\nb,-2,4,2\nTotal Result,1,3,4\n",
        "Sum of payoff,Column Labels,,\nRow Labels,x,y,Grand Total\na,3,-1,2\nb,-2,4,2\nGrand Total,1,3,4\n",
        "col  x  y\nrow      \na    3 -1\nb   -2  4\n"})
    EXPECT_EQ(game_in(pivot), "a,b | x,y | 3 -1 -2 4") << pivot;
  EXPECT_EQ(game_in(",a,b,Total\na,-,0.6,0.6\nb,0.4,-,0.4\nTotal,0.4,0.6,0.5\n", true),
            "a,b | a,b | 0 1/5 -1/5 0");
  EXPECT_EQ(game_in("col  2  3\nrow\n5    3 -1\n7   -2  4\n"), "5,7 | 2,3 | 3 -1 -2 4");
  EXPECT_NE(notes_on("troops,x,y\n5,3,1\n10,2,4\n15,0,0\n").find("names"), std::string::npos);
}

TEST(MatrixTable, RLeavesOutTheCorner) {
  EXPECT_EQ(game_in("\"L\",\"R\"\n\"1\",3,0\n\"2\",0,1\n"), "1,2 | L,R | 3 0 0 1");
  EXPECT_EQ(game_in("     [,1] [,2]\n[1,]    3    0\n[2,]    0    1\n"), "[1,],[2,] | [,1],[,2] | 3 0 0 1");
}

TEST(MatrixArray, RowsMayRunOverLinesButLeaveNothingOut) {
  for (const char* text :
       {"[[ 3. -1.\n   2.]\n [ 0.  5.e-01  1.]]", "array([[3, -1, 2],\n [0, .5, 1]], dtype=float32)"})
    EXPECT_EQ(game_in(text), "1,2 | 1,2,3 | 3 -1 2 0 1/2 1") << text;
  EXPECT_TRUE(is_refused("[[1 2 ... 3]\n [4 5 ... 6]]", "savetxt"));
  EXPECT_TRUE(is_refused("[[1 2]\n [4]]", "line 2"));
  EXPECT_TRUE(is_refused("[[1 2]\n [4 5]", "brackets"));
}

TEST(MatrixTable, AFaultIsReportedWithItsLine) {
  EXPECT_TRUE(is_refused("1,2,3\n4,5\n6,7,8\n", "line 2"));
  EXPECT_TRUE(is_refused("1,2\n3,4\n5,six\n", "line 3: 'six'"));
  EXPECT_TRUE(is_refused("1,2\nthree,4\n5,6\n", "line 2: 'three'"));
  EXPECT_TRUE(is_refused("1,two\n3,4\n", "line 1: 'two'"));
  EXPECT_TRUE(is_refused("1,2,3\n4,,6\n", "line 2: a cell is empty"));
  EXPECT_TRUE(is_refused("1,2\n3\n", "line 2"));
  EXPECT_TRUE(is_refused("1,2\n3,1/0\n", "line 2"));
  EXPECT_TRUE(is_refused("U,1\nU,2\n", "line 2: two rows"));
  EXPECT_TRUE(is_refused("L,R\n", "no payoffs"));
  EXPECT_TRUE(is_refused("", "empty"));
}

TEST(MatrixTable, SizesAndExponentsHaveLimits) {
  EXPECT_THROW(matrix_from("1,1e999999999\n0,1\n"), LimitError);
  std::string tall;
  for (std::size_t row = 0; row < matrix::max_options; ++row) tall += "1,2\n";
  EXPECT_EQ(matrix_from(tall).rules->rows.size(), matrix::max_options);
  EXPECT_THROW(matrix_from(tall + "1,2\n"), LimitError);
}

TEST(MatrixJson, IsAnArrayOrAnObject) {
  EXPECT_EQ(game_in(R"([[0.1, "2/3"], [1e2, -4]])"), "1,2 | 1,2 | 1/10 2/3 100 -4");
  EXPECT_EQ(game_in(R"({"title": "t", "payoffs": [[1, 2]], "columns": ["L", "R"], "rows": ["U"]})"),
            "U | L,R | 1 2");
}

TEST(MatrixJson, AFaultIsNamed) {
  EXPECT_TRUE(is_refused("[[1, 2],\n[3]]", "line 2"));
  EXPECT_TRUE(is_refused("[[1, true]]", "'true'"));
  EXPECT_TRUE(is_refused("[[[1, -1]]]", "one number"));
  EXPECT_TRUE(is_refused("[1, 2]", "must be an array"));
  EXPECT_TRUE(is_refused("[]", "no payoffs"));
  EXPECT_TRUE(is_refused(R"({"rows": ["U", "D"], "payoffs": [[1]]})", "2 names"));
  EXPECT_TRUE(is_refused(R"({"row": ["U"], "payoffs": [[1]]})", "'row'"));
}

TEST(MatrixNfg, CellsGoColumnByColumn) {
  EXPECT_EQ(game_in(nfg_with("{ 2 3 }\n1 9 2 8 3 7 4 6 5 5 13/2 3.5")), "1,2 | 1,2,3 | 1 3 5 2 4 13/2");
}

TEST(MatrixNfg, IsNeverTakenForATable) {
  const std::string rest = "1 R \"t\" { \"a\" \"b\" } { 2 1 }\n\n3 -3 -2 2\n";
  EXPECT_EQ(game_in("NFG  " + rest), "1,2 | 1 | 3 -2");
  for (const char* start : {"nfg ", "NFG\u00A0"})
    EXPECT_TRUE(is_refused(start + rest, "starts with `NFG 1 R`"));
}

TEST(MatrixNfg, OutcomeZeroPaysNothing) {
  EXPECT_EQ(game_in(nfg_with(R"({ { "U" "D" } { "say \"L\"" } } "note" { { "win" 3, -3 } } 0 1)")),
            "U,D | say \"L\" | 0 3");
}

TEST(MatrixNfg, EmptyAndRepeatedNamesAreNumbered) {
  EXPECT_EQ(game_in(nfg_with(R"({ { "a" "" "a" } { "" } } 1 0 1 0 1 0)")), "a (1),2,a (3) | 1 | 1 1 1");
}

TEST(MatrixNfg, AnyOtherGameIsRefused) {
  EXPECT_TRUE(
      is_refused(nfg_with("{ 2 1 } 1 1\n3 0"), "2 for '1' against '1', but to 3 for '2' against '1'"));
  EXPECT_TRUE(is_refused(R"(NFG 1 R "" { "A" "B" "C" } { 1 1 1 } 0 0 0)", "2 players, not 3"));
  EXPECT_TRUE(is_refused(nfg_with("{ 2 2 } 1 -1 2 -2"), "the end"));
  EXPECT_TRUE(is_refused(nfg_with("{ 1 1 } 1 -1 2 -2"), "the end after"));
  EXPECT_TRUE(is_refused(nfg_with("{ 1 1 } { { \"\" 1 -1 } }\n2"), "line 3: there is no outcome 2"));
  EXPECT_TRUE(is_refused(nfg_with("{ 0 1 }"), "at least one"));
  EXPECT_THROW(matrix_from(nfg_with("{ 99999999999999999999 2 }")), LimitError);
}

TEST(MatrixBeats, AnUndecidedPairIsADraw) {
  EXPECT_EQ(game_in("# pets\ndog beats cat, field mouse.\n\nCat beats bird\n"),
            "dog,cat,field mouse,bird | dog,cat,field mouse,bird | 0 1 1 0 -1 0 0 1 -1 0 0 0 0 -1 0 0");
}

TEST(MatrixBeats, TitlesBulletsAndCommentsAreNoNames) {
  for (const char* list : {"Who beats whom\n\né beats b\nb beats c\n", "1. é beats b\n2) b beats c\n",
                           "• é beats b # why\n• b beats c\n", "é beats b\nb beats c\nÉ beats B\n"})
    EXPECT_EQ(game_in(list), "é,b,c | é,b,c | 0 1 0 -1 0 1 0 -1 0") << list;
  EXPECT_EQ(game_in("How to beat them\n\nDoctor Who beats Who # 1\n"),
            "Doctor Who,Who # 1 | Doctor Who,Who # 1 | 0 1 -1 0");
  EXPECT_TRUE(is_refused("1. FC beats b\nb beats c\n", "line 2: only some lines are numbered"));
  EXPECT_TRUE(is_refused("big cats beat small mice\n\npaper beats rock\n", "line 1"));
}

TEST(MatrixBeats, AnyOneVerbMeansBeats) {
  for (const char* list :
       {"Fire melts Ice\nIce cracks Stone\nStone smothers Fire\n",
        "Fire melts Ice\n\nIce beats Stone\n\nStone > Fire\n",
        "My little game\n\n1. Fire melts Ice.\n2. Ice cracks Stone.\n3. Stone smothers Fire.\n",
        "Fire Ice Stone\n\nFire melts Ice\nIce beats Stone\nStone beats Fire\n"}) {
    EXPECT_EQ(game_in(list), "Fire,Ice,Stone | Fire,Ice,Stone | 0 1 -1 -1 0 1 1 -1 0") << list;
    EXPECT_TRUE(mentions(notes_on(list), "'melts'")) << list;
  }
  EXPECT_EQ(game_in("Ice Golem cracks Stone Wall\n"),
            "Ice Golem,Stone Wall | Ice Golem,Stone Wall | 0 1 -1 0");
  EXPECT_TRUE(is_refused("Fire melts Ice\nFire loses to Stone\n", "line 2"));
}

TEST(MatrixBeats, SmallWordsMakeNoOptions) {
  EXPECT_EQ(game_in("a beats b\na also beats c\nc beats nothing\n"), "a,b,c | a,b,c | 0 1 1 -1 0 0 -1 0 0");
  EXPECT_NE(notes_on("rock beats x\nx beats rock2\nrock always beats rock2\n").find("did you mean 'rock'"),
            std::string::npos);
  EXPECT_NE(notes_on("Dragon burns Knight\n\na beats b\nb beats c\n").find("read as a title"),
            std::string::npos);
}

TEST(MatrixBeats, ANameThatComesOnceMayBeATypo) {
  EXPECT_EQ(notes_on("Łoś beats Żubr\nżubr beats Wilk\nwilk beats łoś\n"), "");
  EXPECT_TRUE(mentions(notes_on("rock beats scissors\nscissors beats paper\npaper beats rokc\n"), "'rokc'"));
  EXPECT_TRUE(mentions(notes_on("a beats b, of course\nb beats c\nc beats a\n"), "'of course'"));
}

TEST(MatrixBeats, AFaultIsReportedWithItsLine) {
  EXPECT_TRUE(is_refused("a beats b\nc beats a\nb beats a\n",
                         "line 3: 'b' beats 'a' here, but loses to it on line 1"));
  EXPECT_TRUE(is_refused("a beats b\nb beats b\n", "line 2: 'b' cannot beat itself"));
  EXPECT_TRUE(is_refused("a beats b\nb ties c\n", "line 2"));
  EXPECT_TRUE(is_refused("a beats b\nb beats\n", "line 2: a name is missing"));
  EXPECT_TRUE(is_refused("a beats b\nc beats a and b\n", "commas"));
}

TEST(MatrixWinRates, ThePayoffIsTwiceTheChanceLessOne) {
  for (const std::string rate : {"60%", "0.6", "6-4", "3-2", "3/5"}) {
    EXPECT_EQ(game_in(",a,b\na,-," + rate + "\nb,,50%\n", true), "a,b | a,b | 0 1/5 -1/5 0") << rate;
  }
  EXPECT_EQ(game_in("-,60%\n40%,-\n", true), "1,2 | 1,2 | 0 1/5 -1/5 0");
  EXPECT_EQ(game_in(",a,b\na,-,-\nb,,-\n", true), "a,b | a,b | 0 0 0 0");
}

TEST(MatrixWinRates, EveryWayToWriteAChartGivesTheSameGame) {
  const std::string payoffs = " | 0 3/10 -1/5 -3/10 0 2/5 1/5 -2/5 0";
  for (const char* chart : {
           ",Ann,Bob,Cy\nAnn,5,6.5,4\nBob,3.5,5,7\nCy,6,3,5\n",
           ",Ann,Bob,Cy\nAnn,X,65,40\nBob,35,X,70\nCy,60,30,X\n",
           ",Ann,Bob,Cy\nAnn,mirror,65,40\nBob,NA,mirror,70\nCy,,,mirror\n",
           "Ann,_,65,40\nBob,35,_,70\nCy,60,30,_\n",
           "Ann,Bob,Cy\nx,65,40\n35,x,70\n60,30,x\n",
           ",C.,AN,BB\nAnn,.4,,.65\nBob,.7,.35,\nCy,,.6,.3\n",
           "deck,1,2,3\nAnn,,.65,.4\nBob,.35,,.7\nCy,.6,.3,\n",
           "win rate,deck,opponent\n.65,Ann,Bob\n.7,Bob,Cy\n.6,Cy,Ann\n",
           "Ann,Bob,65\nBob,Cy,70\nCy,ann,60\n",
           ",deck,opponent,games,win rate\n0,Ann,Bob,20,65%\n1,Bob,Cy,10,70%\n2,Ann,Cy,10,40%\n",
           "mode,deck,opponent,wins,losses\nduel,Ann,Bob,13,7\nduel,Bob,Cy,7,3\nduel,Cy,Ann,6,4\n",
       })
    EXPECT_EQ(game_in(chart, true), "Ann,Bob,Cy | Ann,Bob,Cy" + payoffs) << chart;
  for (const char* chart : {"50,65,40\n35,50,70\n60,30,50\n", "X,.65,.4\n.35,X,.7\n.6,.3,X\n"})
    EXPECT_EQ(game_in(chart, true), "1,2,3 | 1,2,3" + payoffs) << chart;
}

TEST(MatrixWinRates, TheHeaderOfARowAPairSaysWhichFigureCounts) {
  for (const char* chart :
       {"deck,opponent,wins,games\na,b,12,20\nb,c,7,10\n", "deck,opponent,losses,wins\na,b,8,12\nb,c,3,7\n",
        "deck,opponent,W,L\na,b,12,8\nb,c,7,3\n", "one,other,a_wins,b_wins\na,b,12,8\nb,c,7,3\n",
        "deck,opponent,loss_rate,win_rate\na,b,0.4,0.6\nb,c,0.3,0.7\n",
        "deck,opponent,games,player_win_rate\na,b,20,0.6\nb,c,10,0.7\n",
        "deck,opponent,strategy_seed,win_rate\na,b,20,0.6\nb,c,10,0.7\n",
        "deck,opponent,0\na,b,0.6\nb,c,0.7\n", "a vs b: 60%\nb vs c: 70%\n"})
    EXPECT_EQ(game_in(chart, true), "a,b,c | a,b,c | 0 1/5 0 -1/5 0 2/5 0 -2/5 0") << chart;
}

TEST(MatrixWinRates, NumbersMayBeNames) {
  for (const char* chart : {"5,10\n-,60%\n40%,-\n", "5,-,60\n10,40,-\n", "  5 10\n5 - 6-4\n10 4-6 -\n"})
    EXPECT_EQ(game_in(chart, true), "5,10 | 5,10 | 0 1/5 -1/5 0") << chart;
}

TEST(MatrixWinRates, WhatWasGuessedIsSaidAndAGambleRefused) {
  EXPECT_TRUE(mentions(notes_on(",a,b\na,-,6\nb,4,-\n", true), "out of 10"));
  EXPECT_TRUE(mentions(notes_on("x,y,rate,games\na,b,60%,5\n", true), "skipped 'games'"));
  EXPECT_TRUE(mentions(notes_on("a,b,60%\nb,c,50%\n", true), "no row gives 1 of the pairs"));
  EXPECT_TRUE(is_refused(",a,b\na,-,31\nb,12,-\n", "sum to about 43", true));
  EXPECT_TRUE(is_refused(",a,b,c\na,-,.6,55\nb,.4,-,.5\nc,.45,.5,-\n", "'55'", true));
  EXPECT_TRUE(is_refused("a,b,60%\nb,c,50%\na,b,70%\n", "line 3", true));
}

TEST(MatrixWinRates, HalfAChartWithNoNamesNeedsItsDiagonal) {
  EXPECT_TRUE(is_refused(",0.6,0.3\n,,0.7\n,,\n", "write - on its diagonal", true));
  EXPECT_TRUE(is_refused(",,\n0.4,,\n0.7,0.3,\n", "write - on its diagonal", true));
  for (const char* chart : {"-,0.6\n,-\n", "0,0.6\n,0\n", "|-|0.6|\n|-|-|\n"})
    EXPECT_EQ(game_in(chart, true), "1,2 | 1,2 | 0 1/5 -1/5 0") << chart;
}

TEST(MatrixWinRates, ColumnsAreMatchedByName) {
  EXPECT_EQ(game_in(",B,A\na,70%,-\nb,-,30%\n", true), "a,b | a,b | 0 2/5 -2/5 0");
  EXPECT_EQ(game_in(",1,2\n1,-,70%\n2,,-\n", true), "1,2 | 1,2 | 0 2/5 -2/5 0");
  EXPECT_TRUE(is_refused(",a,c\na,-,70%\nb,30%,-\n", "line 3: no column is named 'b'", true));
}

TEST(MatrixWinRates, AnUnevenPairPaysTheDifferenceAndIsCounted) {
  const std::string chart = ",a,b\na,-,60%\nb,45%,-\n";
  EXPECT_EQ(game_in(chart, true), "a,b | a,b | 0 3/20 -3/20 0");
  ASSERT_EQ(matrix_from(chart, true).warnings.size(), 1);
  EXPECT_NE(matrix_from(chart, true).warnings[0].worded().find("1 pair,"), std::string::npos);
}

TEST(MatrixWinRates, AChanceIsBetweenZeroAndOne) {
  for (const std::string rate : {"155", "120%", "-0.2", "even"}) {
    EXPECT_TRUE(is_refused(",a,b\na,-," + rate + "\nb,,-\n", "line 2", true)) << rate;
  }
}

}  // namespace
}  // namespace oddsmith::api
