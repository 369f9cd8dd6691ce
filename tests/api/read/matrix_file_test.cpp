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
  return read_matrix(file, {.win_rates = win_rates});
}

// "rows | columns | payoffs"
std::string game_in(const std::string& bytes, bool win_rates = false) {
  const auto rules = matrix_from(bytes, win_rates).rules;
  std::vector<std::string> payoffs;
  for (const std::uint32_t cell : rules.payoffs.cells)
    payoffs.push_back(to_string(rules.payoffs.values[cell]));
  return fmt::format("{} | {} | {}", fmt::join(rules.rows, ","), fmt::join(rules.columns, ","),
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
  return fmt::to_string(fmt::join(matrix_from(bytes, win_rates).reading.sentences(), "\n"));
}

// The shape of each reading, if there are several.
std::string shapes_of(const std::string& bytes) {
  std::vector<std::string> shapes;
  try {
    matrix_from(bytes);
  } catch (const AmbiguityError& error) {
    for (const Reading& reading : error.readings()) shapes.push_back(reading.shape);
  }
  return fmt::to_string(fmt::join(shapes, " "));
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
  EXPECT_EQ(game_in("card,10,J\n10,0,-1\nJ,1,0\n"), "10,J | 10,J | 0 -1 1 0");
  EXPECT_EQ(game_in("id,L\n7,1\n8,0\n"), "7,8 | L | 1 0");
  for (const char* slip : {"l,5\n3,4\n", "O,1,2\n1,4,0\n2,1,-3\n", "x,-1,2\n-2,4,0\n1,1,-3\n"})
    EXPECT_TRUE(is_refused(slip, "if it is a name")) << slip;
}

TEST(MatrixTable, ATitleIsNoHeaderWhereSpacesSeparate) {
  for (const std::string title : {"Game\n", "# Game 1\n", "My very own game\n\n"})
    EXPECT_EQ(game_in(title + "3 0\n0 1\n"), "1,2 | 1,2 | 3 0 0 1") << title;
  EXPECT_EQ(game_in("Payoff matrix\n\n3 0 1\n0 2 1\n"), "1,2 | 1,2,3 | 3 0 1 0 2 1");
  EXPECT_EQ(game_in("  L R\n0 3 0\n1 0 1\n"), "0,1 | L,R | 3 0 0 1");
  EXPECT_EQ(game_in("bid 1 2\n\n1 9 5\n2 4 8\n"), "1,2 | 1,2 | 9 5 4 8");
  EXPECT_TRUE(is_refused("Payoff matrix\n3 0 1\n0 2 1\n", "start a title with `# `"));
}

TEST(MatrixTable, MayBeInMarkdown) { EXPECT_EQ(game_in("|L|R|\n|:--|--:|\n|3|0|\n"), "1 | L,R | 3 0"); }

TEST(MatrixTable, MayHaveOneRowOrOneColumn) {
  EXPECT_EQ(game_in("7"), "1 | 1 | 7");
  EXPECT_EQ(game_in("U,1,2\n"), "U | 1,2 | 1 2");
  EXPECT_EQ(game_in("L\n1\n2\n"), "1,2 | L | 1 2");
}

TEST(MatrixTable, EveryNumberIsReadExactly) {
  EXPECT_EQ(game_in("0.50000000001,1e-3\n2/3,55%\n"),
            "1,2 | 1,2 | 50000000001/100000000000 1/1000 2/3 11/20");
  EXPECT_EQ(matrix_from("1e400,0\n").rules.payoffs(0, 0), power(10, 400));
  EXPECT_EQ(game_in("Odds\r\n\r\n;Gr\xFCn;Rot\r\nA;0,5;-1\r\nB;2;1,25\r\n"), "A,B | Grün,Rot | 1/2 -1 2 5/4");
}

TEST(MatrixTable, TotalsAreLeftOutAndNamed) {
  const std::string table = ",L,R,,Total\nU,1,0,,1\nD,0,2,,2\nTotal,1,2,,\n";
  EXPECT_EQ(game_in(table), "U,D | L,R | 1 0 0 2");
  EXPECT_TRUE(mentions(notes_on(table), "Left out: column 4, row 'Total' and column 'Total'."));
  EXPECT_EQ(shapes_of(",L,R\nlow,1,0\nhigh,0,3\ntotal,9,7\n"), "payoffs payoffs");
  EXPECT_EQ(game_in(",a,b,Average\na,-,60%,55%\nb,,-,45%\n", true), "a,b | a,b | 0 1/5 -1/5 0");
}

TEST(MatrixTable, AMarginIsLeftOutOnlyIfItHoldsWhatItsNameSays) {
  for (const char* table : {",L,R,All\nU,1,0,1\nD,0,2,2\nAll,1,2,3\n", ",L,R,All\nU,1,0,0.5\nD,0,2,1\n",
                            ",L,R,Row min\nU,1,0,0\nD,0,2,0\nColumn max,1,2,\n",
                            ",L,R,Min,Max\nU,1,0,0,1\nD,0,2,0,2\n", ",index,L,R\nU,0,1,0\nD,1,0,2\n"}) {
    EXPECT_EQ(game_in(table), "U,D | L,R | 1 0 0 2") << table;
    EXPECT_TRUE(mentions(notes_on(table), "Left out")) << table;
  }
  EXPECT_EQ(game_in("Ann,1,0\nBob,0,2\nMax,1,1\n"), "Ann,Bob,Max | 1,2 | 1 0 0 2 1 1");
}

TEST(MatrixTable, EachRivalOfThePlainReadingMakesAQuestion) {
  for (const auto& [table, shapes] : {std::pair("0,1,2\n3,-5,2\n-4,1,-3\n", "payoffs payoffs"),
                                      {"1,7,-2\n2,5,4\n3,-9,8\n", "payoffs payoffs"},
                                      {"men,x,y\n5,3,-1\n10,-2,4\n17,0,7\n", "payoffs payoffs"},
                                      {"2 2\n1 -3\n-2 4\n", "payoffs sized"},
                                      {"5,5,3\n5,7,-1\n8,5,-2\n8,7,4\n", "payoffs long"},
                                      {"3,-1\n-2,5\n1,4\n", "payoffs payoffs"},
                                      {"3,-1,-1\n-2,5,-2\n", "payoffs payoffs"},
                                      {"8/2,3/7\n4/6,6/4\n", "payoffs pairs"},
                                      {"8,2;3,7\n4,6;6,4\n", "payoffs pairs"},
                                      {",a,b\na,50,65\nb,35,50\n", "payoffs chart"}})
    EXPECT_EQ(shapes_of(table), shapes) << table;
}

TEST(MatrixTable, ARivalThatLeavesOneOptionOrGivesTheSameAnswerIsNoQuestion) {
  EXPECT_EQ(game_in("0,1\n1,0\n"), "1,2 | 1,2 | 0 1 1 0");
  // The last row is the least of the others, so it is never played.
  EXPECT_EQ(game_in("3,-1\n-2,4\n-2,-1\n"), "1,2,3 | 1,2 | 3 -1 -2 4 -2 -1");
}

TEST(MatrixTable, AShapeThatAloneFitsIsUsed) {
  for (const char* table :
       {"2 3\n3 -1 5\n-2 4 0\n", "(3,-3) (-1,1) (5,-5)\n(-2, 2) (4, -4) (0, 0)\n",
        "3/-3,-1/1,5/-5\n-2/2,4/-4,0/0\n", "row,col,payoff\n1,1,3\n1,2,-1\n1,3,5\n2,1,-2\n2,3,0\n2,2,4\n"})
    EXPECT_EQ(game_in(table), "1,2 | 1,2,3 | 3 -1 5 -2 4 0") << table;
}

TEST(MatrixTable, ALineForEachCellIsFoundByItsHeader) {
  for (const char* table : {"payoff,column,row\n3,L,U\n-1,R,U\n-2,L,D\n4,R,D\n",
                            "row,col,value,note\nU,L,3,\nU,R,-1,odd\nD,L,-2,\nD,R,4,\n"})
    EXPECT_EQ(game_in(table), "U,D | L,R | 3 -1 -2 4") << table;
  EXPECT_EQ(game_in("Row,Col 1,Col 2\nU,3,-1\nD,-2,4\n"), "U,D | Col 1,Col 2 | 3 -1 -2 4");
  const std::string three = "row,col,payoff\n0,0,3\n0,1,-1\n1,0,5\n";
  EXPECT_TRUE(is_refused(three, "'1' against '1' is missing"));
  EXPECT_TRUE(is_refused(three + "0,1,2\n", "line 5: '0' against '1' comes twice"));
  EXPECT_TRUE(is_refused(three + "1,1,NaN\n", "line 5: 'NaN' is not a number"));
}

TEST(MatrixTable, WithoutAConstantSumPairsAreFractionsOrDecimalsOrRefused) {
  EXPECT_EQ(game_in("8/2,1/2\n3/4,6/3\n"), "1,2 | 1,2 | 4 1/2 3/4 2");
  EXPECT_EQ(game_in("8,5;1,5\n3,5;6,0\n"), "1,2 | 1,2 | 17/2 3/2 7/2 6");
  EXPECT_TRUE(is_refused("3,3 0,5\n5,0 1,1\n", "not zero-sum"));
}

TEST(MatrixTable, EachCellKnowsWhereItStands) {
  const Reading reading = matrix_from("Odds\n\n,,L,R\n,U,1,0.50\n\n,D,0,2\n").reading;
  EXPECT_EQ(reading.cells[0][1].text, "0.50");
  EXPECT_EQ(reading.cells[0][1].place, (Place{4, 4}));
  EXPECT_EQ(reading.row_names[1].place, (Place{6, 2}));
  EXPECT_EQ(matrix_from("L R\nU 1 0\nD 0 2\n").reading.column_names[0].place, (Place{1, 1}));
  EXPECT_EQ(matrix_from(",b,a\na,60%,-\nb,-,40%\n", true).reading.cells[0][1].place, (Place{2, 2}));
}

TEST(MatrixTable, AColumnOfWordsIsLeftOutOnlyWhereItCannotBeAnOption) {
  const std::string noted = ",l,r,Notes\nu,1,2,risky\nd,3,4,\n";
  EXPECT_EQ(game_in(noted), "u,d | l,r | 1 2 3 4");
  EXPECT_NE(notes_on(noted).find("column 'Notes'"), std::string::npos);
  EXPECT_TRUE(is_refused(",l,r,m\nu,1,2,x\nd,3,4,y\n", "'x' is not a number"));
  EXPECT_EQ(game_in(",a,b,Tier\na,-,60%,S\nb,40%,-,A\n", true), "a,b | a,b | 0 1/5 -1/5 0");
  EXPECT_TRUE(is_refused(",a,b,Games\na,-,60%,90\nb,40%,-,70\n", "only one side has 'Games'", true));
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
  EXPECT_TRUE(is_refused("1,2\n3,4\nSource: my notes\n", "a remark starts with `# `"));
  EXPECT_TRUE(is_refused("1,2\n3,1/0\n", "line 2"));
  EXPECT_TRUE(is_refused("U,1\nU,2\n", "line 2: two options"));
  EXPECT_TRUE(is_refused("L,R\n", "is not a number"));
  EXPECT_TRUE(is_refused("", "empty"));
}

TEST(MatrixTable, SizesAndExponentsHaveLimits) {
  EXPECT_THROW(matrix_from("1,1e999999999\n0,1\n"), LimitError);
  std::string tall;
  for (std::size_t row = 0; row < matrix::max_options; ++row) tall += "1,1\n";
  EXPECT_EQ(matrix_from(tall).rules.rows.size(), matrix::max_options);
  EXPECT_THROW(matrix_from(tall + "1,2\n"), LimitError);
}

TEST(MatrixJson, IsAnArrayOrAnObject) {
  EXPECT_EQ(game_in(R"([[0.1, "2/3"], [1e2, -4]])"), "1,2 | 1,2 | 1/10 2/3 100 -4");
  EXPECT_EQ(game_in(R"({"title": "t", "payoffs": [[1, 2]], "columns": ["L", "R"], "rows": ["U"]})"),
            "U | L,R | 1 2");
}

TEST(MatrixJson, AFaultIsNamed) {
  EXPECT_TRUE(is_refused("```json\n[[1, 2]]\n```\n", "code fence"));
  EXPECT_TRUE(is_refused("[[1, 2,]]", "no comma may come before"));
  EXPECT_TRUE(is_refused("[[1, NaN]]", "at 'NaN"));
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
  EXPECT_EQ(game_in("NFG\u00A0" + rest), "1,2 | 1 | 3 -2");
  EXPECT_TRUE(is_refused("NFG 2" + rest.substr(1), "starts with `NFG 1 R`"));
}

TEST(MatrixNfg, OutcomeZeroPaysNothing) {
  EXPECT_EQ(game_in(nfg_with(R"({ { "U" "D" } { "say \"L\"" } } "note" { { "win" 3, -3 } } 0 1)")),
            "U,D | say \"L\" | 0 3");
}

TEST(MatrixNfg, EmptyAndRepeatedNamesAreNumbered) {
  EXPECT_EQ(game_in(nfg_with(R"({ { "a" "" "a" } { "" } } 1 0 1 0 1 0)")), "a (1),2,a (3) | 1 | 1 1 1");
}

TEST(MatrixNfg, AnyOtherGameIsRefused) {
  EXPECT_TRUE(is_refused(nfg_with("{ 2 1 } 1 1\n3 0"), "line 3: the game is not zero-sum"));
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
}

TEST(MatrixBeats, AVerbOfLosingIsReadSo) {
  for (const std::string verb : {"fears", "loses to", "is beaten by", "<"})
    EXPECT_EQ(game_in("Fire " + verb + " Water\n"), "Fire,Water | Fire,Water | 0 -1 1 0") << verb;
}

TEST(MatrixBeats, SmallWordsMakeNoOptions) {
  EXPECT_EQ(game_in("a beats b\na also beats c\nc beats nothing\n"), "a,b,c | a,b,c | 0 1 1 -1 0 0 -1 0 0");
  EXPECT_TRUE(is_refused("Dragon burns Knight\n\na beats b\nb beats c\n", "a title or a rule"));
}

TEST(MatrixBeats, ANameThatComesOnceAndIsOneLetterFromAnotherIsRefused) {
  const std::string list = "rock beats scissors\nscissors beats paper\nrock beats well\npaper beats rokc\n";
  EXPECT_TRUE(is_refused(list, "line 4: 'rokc'"));
  EXPECT_EQ(matrix_from(list + "rokc beats nothing\n").rules.rows.size(), 5);
  EXPECT_EQ(matrix_from("tank1 beats tank2\nab beats ac\n").rules.rows.size(), 4);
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
  for (const std::string rate : {"60%", "0.6", "6-4", "3-2", "3/5", "60:40", "60% (200)", "5-3-2"}) {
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
        "deck,opponent,0\na,b,0.6\nb,c,0.7\n", "a vs b: 60%\nb vs c: 70%\n",
        "wins,losses,opponent,deck\n12,8,b,a\n7,3,c,b\n", "deck,opponent,W,L\na,b,12,8\nｂ.,c,7,3\n",
        "deck,opponent,n,p\na,b,20,0.6\nb,c,10,0.7\n",
        "deck,opponent,wins,draws,games\na,b,10,4,20\nb,c,6,2,10\nTotal,,16,6,30\n",
        "deck,opponent,wins,losses\na,b,10,2\nb,c,7,3\nb,a,6,2\n"})
    EXPECT_EQ(game_in(chart, true), "a,b,c | a,b,c | 0 1/5 0 -1/5 0 2/5 0 -2/5 0") << chart;
}

TEST(MatrixWinRates, TheNamesMayStandOnTheRight) {
  EXPECT_EQ(game_in("c,b,a,deck\n50%,60%,-,a\n70%,-,40%,b\n-,30%,50%,c\n", true),
            "a,b,c | a,b,c | 0 1/5 0 -1/5 0 2/5 0 -2/5 0");
}

TEST(MatrixWinRates, AnEmptyCountBesideAnotherIsNotTakenForZero) {
  EXPECT_TRUE(is_refused("deck,opponent,wins,losses\na,b,,8\nb,c,7,3\n", "line 2: a count is missing", true));
}

TEST(MatrixWinRates, ARateOfAnythingElseIsNoWinRate) {
  for (const std::string name : {"n", "loss_rate", "pick_rate", "draw %"})
    EXPECT_TRUE(is_refused("deck,opponent," + name + "\na,b,0.6\nb,c,0.7\n", "`win_rate`", true)) << name;
}

TEST(MatrixWinRates, GamesArePooledWhicheverWayRoundTheyCome) {
  for (const char* log :
       {"winner,loser\na,b\na,b\nb,a\na,b\n", "deck,opponent,won\na,b,1\nb,a,0\nb,a,True\na,b,1\n",
        "one,two,winner\na,b,a\nb,a,draw\n", "deck,opponent,result\na,b,win\nb,a,D\n"}) {
    EXPECT_EQ(game_in(log, true), "a,b | a,b | 0 1/2 -1/2 0") << log;
  }
}

TEST(MatrixWinRates, NumbersMayBeNames) {
  for (const char* chart : {"5,10\n-,60%\n40%,-\n", "5,-,60\n10,40,-\n", "  5 10\n5 - 6-4\n10 4-6 -\n"})
    EXPECT_EQ(game_in(chart, true), "5,10 | 5,10 | 0 1/5 -1/5 0") << chart;
}

TEST(MatrixWinRates, WhatWasGuessedIsSaidAndAGambleRefused) {
  EXPECT_TRUE(mentions(notes_on(",a,b\na,-,6\nb,4,-\n", true), "out of 10"));
  EXPECT_TRUE(mentions(notes_on("x,y,rate,games\na,b,60%,5\n", true), "by 'rate' and 'games'"));
  EXPECT_TRUE(mentions(notes_on("a,b,60%\nb,c,50%\n", true), "count as even: 'a' against 'c'"));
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

TEST(MatrixWinRates, AnUnevenPairPaysTheDifferenceAndIsNamed) {
  const std::string chart = ",a,b\na,-,60%\nb,45%,-\n";
  EXPECT_EQ(game_in(chart, true), "a,b | a,b | 0 3/20 -3/20 0");
  EXPECT_EQ(matrix_from(chart, true).reading.disagreeing, (Reading::Pairs{{"a", "b"}}));
}

TEST(MatrixWinRates, AChanceIsBetweenZeroAndOne) {
  for (const std::string rate : {"155", "120%", "-0.2", "even"}) {
    EXPECT_TRUE(is_refused(",a,b\na,-," + rate + "\nb,,-\n", "line 2", true)) << rate;
  }
}

}  // namespace
}  // namespace oddsmith::api
