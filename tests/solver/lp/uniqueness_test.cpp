#include "solver/lp/uniqueness.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <set>

#include "solver/lp/basis.hpp"
#include "tests/solver/lp/sample_games.hpp"

namespace oddsmith {
namespace {

std::vector<std::size_t> members(unsigned set) {
  std::vector<std::size_t> result;
  for (; set != 0; set &= set - 1) result.push_back(std::countr_zero(set));
  return result;
}

// Every extreme optimal strategy comes from a square submatrix (Shapley and Snow), so try them all.
Uniqueness uniqueness_by_enumeration(const Matrix& matrix) {
  std::set<std::vector<Rational>> rows;
  std::set<std::vector<Rational>> columns;
  for (unsigned row_set = 1; row_set < 1U << matrix.rows; ++row_set) {
    for (unsigned column_set = 1; column_set < 1U << matrix.columns; ++column_set) {
      const auto optimum = certify(matrix, {members(row_set), members(column_set)});
      if (!optimum) continue;
      rows.insert(optimum->row);
      columns.insert(optimum->column);
    }
  }
  return {.row = rows.size() == 1, .column = columns.size() == 1};
}

TEST(Uniqueness, ATieNeedNotMeanASecondOptimum) {
  // The third column ties with the other two, which gives only the column player a choice.
  const Matrix matrix = matrix_of({{2, 0, 1}, {0, 2, 1}});
  const Uniqueness unique = prove_uniqueness(matrix, solve_matrix_game(matrix));
  EXPECT_TRUE(unique.row);
  EXPECT_FALSE(unique.column);
}

TEST(Uniqueness, HoldsForAnOptimumThatIsNotExtreme) {
  const Matrix matrix = matrix_of({{1, 1}, {1, 1}, {0, 3}});
  const Uniqueness unique = prove_uniqueness(matrix, {1, {ratio(1, 2), ratio(1, 2), 0}, {1, 0}});
  EXPECT_FALSE(unique.row);
  EXPECT_FALSE(unique.column);
}

TEST(Uniqueness, AgreesWithEnumerationOnDegenerateGames) {
  Random random(1);
  std::set<std::pair<bool, bool>> verdicts;
  for (int game = 0; game < 500; ++game) {
    const Matrix matrix =
        game % 2 == 0 ? degenerate_game(random, 4) : random_integers(4, 2 + random.below(4U), 1, random);
    const Uniqueness proven = prove_uniqueness(matrix, solve_matrix_game(matrix));
    const Uniqueness counted = uniqueness_by_enumeration(matrix);
    ASSERT_EQ(proven.row, counted.row) << "game " << game;
    ASSERT_EQ(proven.column, counted.column) << "game " << game;
    verdicts.emplace(proven.row, proven.column);
  }
  EXPECT_EQ(verdicts.size(), 4);
}

// Fisher and Ryan (1992); Laffond, Laslier and Le Breton (1993).
TEST(Uniqueness, EveryTournamentHasOneOptimumWithAnOddSupport) {
  Random random(2);
  for (std::size_t size = 1; size <= 45; ++size) {
    const Matrix matrix = random_tournament(size, random);
    const Equilibrium optimum = solve_matrix_game(matrix);
    const Uniqueness unique = prove_uniqueness(matrix, optimum);
    EXPECT_TRUE(is_optimal(matrix, optimum));
    EXPECT_TRUE(unique.row && unique.column) << size;
    EXPECT_EQ(optimum.row, optimum.column);
    EXPECT_EQ(std::ranges::count_if(optimum.row, [](const Rational& weight) { return weight > 0; }) % 2, 1);
  }
}

}  // namespace
}  // namespace oddsmith
