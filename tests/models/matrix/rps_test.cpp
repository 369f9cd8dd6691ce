#include "models/matrix/rps.hpp"

#include <gtest/gtest.h>

#include "models/matrix/analysis.hpp"
#include "models/matrix/game.hpp"
#include "models/matrix/simulator.hpp"
#include "solver/error.hpp"
#include "tests/models/conformance.hpp"

namespace oddsmith::matrix {
namespace {

std::vector<Rational> in_parts(int parts, const std::vector<int>& shares) {
  std::vector<Rational> strategy;
  strategy.reserve(shares.size());
  for (const int share : shares) strategy.push_back(ratio(share, parts));
  return strategy;
}

TEST(Rps, ClassicPlayIsUniformAndDrawsAThirdOfTheTime) {
  const AnswerAndMixes solved = solve(classic_rps());
  EXPECT_EQ(solved.optimum.row, in_parts(3, {1, 1, 1}));
  EXPECT_EQ(solved.answer.expectation("payoff").exact(), 0);
  EXPECT_EQ(solved.answer.outcome("draw").exact(), ratio(1, 3));
}

TEST(Rps, WellMakesRockUseless) {
  const Rules rules = rps_with_well();
  const Equilibrium optimum = solve(rules).optimum;
  EXPECT_EQ(optimum.row, in_parts(3, {0, 1, 1, 1}));
  EXPECT_EQ(option_costs(rules.payoffs, optimum, Side::row), in_parts(3, {1, 0, 0, 0}));
  EXPECT_EQ(option_costs(rules.payoffs, optimum, Side::column), in_parts(3, {1, 0, 0, 0}));
}

TEST(Rps, TheClassicThreeShareAThirdBesideMomAndChocolate) {
  EXPECT_EQ(solve(rps_mom_chocolate()).optimum.column, in_parts(9, {1, 1, 1, 3, 3}));
}

TEST(Rps, LizardAndSpockKeepItUniform) {
  EXPECT_EQ(solve(rps_lizard_spock()).optimum.row, in_parts(5, {1, 1, 1, 1, 1}));
}

TEST(Rps, PenniesNeverDraw) {
  const Answer answer = solve(matching_pennies()).answer;
  EXPECT_EQ(answer.outcome("row_wins").exact(), ratio(1, 2));
  EXPECT_EQ(answer.outcome("draw").exact(), 0);
}

TEST(Rps, AgainstUniformPlayPaperIsTheFirstBestResponse) {
  const Rules rules = rps_with_well();
  const Exploitation result = exploit(rules.payoffs, solve(rules).optimum, in_parts(4, {1, 1, 1, 1}));
  EXPECT_EQ(result.optimal_payoff, ratio(1, 12));
  EXPECT_EQ(rules.rows[result.best_response], "paper");
  EXPECT_EQ(result.best_payoff, ratio(1, 4));
}

TEST(Rps, InACyclicGameEachOptionBeatsTheHalfBelowIt) {
  const Matrix payoffs = cyclic_tournament(5).payoffs;
  std::vector<Rational> row;
  for (std::size_t y = 0; y < 5; ++y) row.push_back(payoffs(1, y));
  EXPECT_EQ(row, in_parts(1, {1, 0, -1, -1, 1}));
}

// Any two options of a Paley tournament beat (q - 3) / 4 others together, which arithmetic mod 27 would miss.
TEST(Rps, PaleyTournamentsAreDoublyRegular) {
  for (const std::size_t size : {3, 7, 11, 27, 243}) {
    const Matrix payoffs = paley_tournament(static_cast<std::int64_t>(size)).payoffs;
    for (std::size_t x = 1; x < size; ++x) {
      std::size_t beaten_by_both = 0;
      for (std::size_t y = 0; y < size; ++y) beaten_by_both += payoffs(0, y) > 0 && payoffs(x, y) > 0 ? 1 : 0;
      ASSERT_EQ(beaten_by_both, (size - 3) / 4) << size;
    }
  }
}

TEST(Rps, FamiliesRefuseSizesThatMakeNoTournament) {
  for (const int size : {-3, 0, 6}) EXPECT_THROW(cyclic_tournament(size), NoGameError);
  for (const int size : {-1, 1, 9, 13, 15}) EXPECT_THROW(paley_tournament(size), NoGameError);
  EXPECT_THROW(cyclic_tournament(2001), LimitError);
  EXPECT_THROW(paley_tournament(2'147'483'647), LimitError);
}

TEST(MatrixAnswer, Conforms) {
  const Rules lopsided{{"a", "b", "c"}, {"x", "y"}, make_matrix(2, {ratio(7, 2), -1, 0, 2, -5, 1})};
  for (const Rules& rules :
       {rps_with_well(), rps_mom_chocolate(), matching_pennies(), paley_tournament(67), lopsided}) {
    expect_sound(MatrixGame(rules));
    expect_conforms([&](const Query& query) { return solve(rules, query).answer; },
                    simulator(rules, solve(rules).optimum));
  }
}

TEST(MatrixAnswer, TheLawSaysWhenOtherStrategiesAreOptimal) {
  const Rules twins{{"a", "b", "c"}, {"x", "y"}, make_matrix(2, {1, 0, 1, 0, 0, 1})};
  EXPECT_TRUE(solve(twins, {.joint = true}).answer.joint.other_optima);
  EXPECT_FALSE(solve(rps_with_well(), {.joint = true}).answer.joint.other_optima);
}

// Each option draws with itself alone, and the other cells are wins and losses in equal measure.
TEST(MatrixAnswer, OutcomesOfAWideMixFollowTheStrategies) {
  const Answer answer = solve(cyclic_tournament(101)).answer;
  EXPECT_EQ(answer.outcome("draw").exact(), ratio(1, 101));
  EXPECT_EQ(answer.outcome("row_wins").exact(), ratio(50, 101));
}

TEST(MatrixAnswer, BoundsEncloseTheExactValue) {
  const Rules rules{{"a", "b"}, {"x", "y"}, make_matrix(2, {3, -1, -2, 1})};
  const Value payoff = solve(rules, {.arithmetic = Arithmetic::bounds}).answer.expectation("payoff");
  EXPECT_FALSE(payoff.is_exact());
  EXPECT_TRUE(payoff.contains(ratio(1, 7)));
}

}  // namespace
}  // namespace oddsmith::matrix
