#include "solver/lp/matrix_game.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

#include "solver/error.hpp"
#include "solver/lp/float_searches.hpp"
#include "solver/lp/fractions.hpp"
#include "solver/lp/simplex.hpp"
#include "solver/parallel.hpp"
#include "tests/solver/lp/sample_games.hpp"

namespace oddsmith {
namespace {

TEST(MatrixGameSolver, TwoByTwoFollowsTheTextbookFormula) {
  // The value is (ad - bc) / (a + d - b - c).
  const Equilibrium optimum = solve_matrix_game(matrix_of({{3, -1}, {-2, 1}}));
  EXPECT_EQ(optimum.value, ratio(1, 7));
  EXPECT_EQ(optimum.row, (std::vector{ratio(3, 7), ratio(4, 7)}));
  EXPECT_EQ(optimum.column, (std::vector{ratio(2, 7), ratio(5, 7)}));
}

TEST(MatrixGameSolver, ASaddlePointIsPlayedPurely) {
  const Equilibrium optimum = solve_matrix_game(matrix_of({{9, 1, 0}, {4, 3, 5}, {0, 2, 9}}));
  EXPECT_EQ(optimum.value, 3);
  EXPECT_EQ(optimum.row, (std::vector<Rational>{0, 1, 0}));
  EXPECT_EQ(optimum.column, (std::vector<Rational>{0, 1, 0}));
}

TEST(MatrixGameSolver, TellsApartPayoffsThatAreOneDouble) {
  for (const std::size_t digits : {16, 400, 5000}) {
    const Rational big(power(10, digits));
    EXPECT_EQ(solve_matrix_game(matrix_of({{big, big + 1}, {big + 2, big}})).value, big + ratio(2, 3));
    const Rational tiny = 1 / big;
    EXPECT_EQ(solve_matrix_game(matrix_of({{1, 1 + tiny, 5}, {1 + 2 * tiny, 1, 5}, {0, 0, 0}})).value,
              1 + tiny * ratio(2, 3));
  }
}

TEST(MatrixGameSolver, ADiagonalGameIsWorthOneOverTheSumOfReciprocals) {
  constexpr std::size_t size = 60;
  Rational harmonic = 0;
  for (std::size_t i = 1; i <= size; ++i) harmonic += ratio(1, i);
  const Matrix matrix =
      matrix_by(size, size, [](std::size_t i, std::size_t j) { return i == j ? i + 1 : 0; });
  EXPECT_EQ(solve_matrix_game(matrix).value, 1 / harmonic);
}

TEST(MatrixGameSolver, RejectsAnEmptyMatrix) { EXPECT_THROW(solve_matrix_game({}), std::invalid_argument); }

TEST(MatrixGameSolver, RefusesNumbersThatWouldOutgrowItsMemory) {
  EXPECT_NO_THROW(require_room(1024, max_lp_bytes / 128));
  EXPECT_THROW(require_room(1025, max_lp_bytes / 128), LimitError);
}

TEST(MatrixGameSolver, EveryGuideSolvesDegenerateGames) {
  Random random(1);
  for (int game = 0; game < 400; ++game) {
    const Matrix matrix = degenerate_game(random);
    for (const Guide guide : {Guide::automatic, Guide::glpk, Guide::dense}) {
      ASSERT_TRUE(is_optimal(matrix, solve_matrix_game(matrix, guide))) << "game " << game;
    }
  }
}

TEST(MatrixGameSolver, SolvesGamesOfLongFractions) {
  Random random(2);
  const Matrix matrix = matrix_by(6, 7, [&](auto, auto) {
    return random.below(3) +
           ratio(power(3, 2000 + random.below(50U)), power(7, 2500 + random.below(50U)) + 1);
  });
  EXPECT_TRUE(is_optimal(matrix, solve_matrix_game(matrix)));
}

TEST(MatrixGameSolver, FindsTheSameStrategiesOnEveryThread) {
  Random random(3);
  const Matrix matrix = random_integers(40, 40, 1, random);
  for (const Guide guide : {Guide::glpk, Guide::dense}) {
    std::vector<Equilibrium> found(8);
    in_parallel(found.size(),
                [&](std::size_t i, std::size_t /*thread*/) { found[i] = solve_matrix_game(matrix, guide); });
    for (const Equilibrium& optimum : found) EXPECT_EQ(optimum.row, found[0].row);
  }
}

// Without this, a broken guide would only make the solver slow.
TEST(Guides, EachFindsAnOptimalBasisUnaided) {
  Random random(4);
  for (int game = 0; game < 24; ++game) {
    const std::size_t rows = 3 + random.below(50U);
    const Matrix matrix = game % 3 == 0
                              ? random_tournament(rows, random)
                              : random_integers(rows, 3 + random.below(50U), game % 3 == 1 ? 1 : 100, random);
    const RoundedPayoffs payoffs(matrix);
    if (!payoffs.less(payoffs.safest_row().payoff, payoffs.safest_column().payoff)) continue;
    const FloatMatrix rounded = payoffs.normalised();
    const auto by_dense = certify(matrix, dense_guide(rounded));
    const auto by_glpk = certify(matrix, glpk_guide(rounded));
    ASSERT_TRUE(by_dense && by_glpk) << "game " << game;
    EXPECT_EQ(by_dense->value, by_glpk->value);
    EXPECT_TRUE(certify(matrix, simplex(Tableau::rounded(matrix, 192), {}))) << "game " << game;
  }
}

TEST(Guides, OneHugePayoffDoesNotBlindTheDenseGuide) {
  Random random(6);
  Matrix matrix = random_integers(40, 40, 100, random);
  matrix.values[45] = power(10, 30);
  EXPECT_TRUE(certify(matrix, dense_guide(RoundedPayoffs(matrix).normalised())));
}

TEST(ExactSimplex, ReachesAnOptimumFromAnyBasis) {
  Random random(5);
  for (int game = 0; game < 400; ++game) {
    const Matrix matrix = degenerate_game(random);
    Basis start;
    for (std::size_t i = 0; i < std::min(matrix.rows, matrix.columns); ++i) {
      if (random.below(2) == 0) continue;
      start.rows.push_back(i);
      start.columns.push_back(i);
    }
    const auto optimum = certify(matrix, simplex(Tableau::exact(matrix), start));
    ASSERT_TRUE(optimum) << "game " << game;
    ASSERT_TRUE(is_optimal(matrix, *optimum)) << "game " << game;
  }
}

TEST(Certificate, FailsForEachWayToBeWrong) {
  const Matrix matrix = matrix_of({{1, 0, 2}, {0, 1, 2}, {0, 0, 2}});
  const Rational half = ratio(1, 2);
  const Rational hair = ratio(1, power(10, 900));
  const std::vector<Rational> even{half, half, 0};
  EXPECT_TRUE(is_equilibrium(matrix, {half, even, even}));
  EXPECT_FALSE(is_equilibrium(matrix, {half + hair, even, even}));
  EXPECT_FALSE(is_equilibrium(matrix, {half - hair, even, even}));
  EXPECT_FALSE(is_equilibrium(matrix, {half, {half + hair, half - hair, 0}, even}));
  EXPECT_FALSE(is_equilibrium(matrix, {half, even, {half + hair, half - hair, 0}}));
  EXPECT_FALSE(is_equilibrium(matrix, {half, {half, half, half}, even}));
  EXPECT_FALSE(is_equilibrium(matrix, {half, {1, 1, -1}, even}));
  EXPECT_FALSE(is_equilibrium(matrix, {half, {half, half}, even}));
}

}  // namespace
}  // namespace oddsmith
