#include "solver/lp/dominance.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/solver/lp/sample_games.hpp"

namespace oddsmith {
namespace {

Dominance dominance_of(const Matrix& matrix) { return find_dominance(matrix, solve_matrix_game(matrix)); }

// The least and the most by which the mixture beats the row.
std::pair<Rational, Rational> margins_over(const Matrix& matrix, std::size_t row,
                                           const std::vector<Share>& by) {
  std::vector<Rational> mixture(matrix.rows);
  for (const Share& share : by) mixture[share.option] = share.weight;
  std::vector<Rational> margins;
  for (std::size_t j = 0; j < matrix.columns; ++j) {
    margins.push_back(mixture_against(matrix, mixture, j) - matrix(row, j));
  }
  return {std::ranges::min(margins), std::ranges::max(margins)};
}

// Straight from the definition, with one whole game for the mixtures.
bool is_dominated(const Matrix& matrix, std::size_t row) {
  for (std::size_t other = 0; other < matrix.rows; ++other) {
    const auto [least, most] = margins_over(matrix, row, {{other, 1}});
    if (least >= 0 && most > 0) return true;
  }
  const auto gain = [&](std::size_t i, std::size_t j) { return matrix(i, j) - matrix(row, j); };
  return solve_matrix_game(matrix_by(matrix.rows, matrix.columns, gain)).value > 0;
}

void expect_dominated_rows(const Matrix& matrix, const std::vector<Dominated>& found) {
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    EXPECT_EQ(std::ranges::count(found, row, &Dominated::option), is_dominated(matrix, row) ? 1 : 0);
  }
  for (const Dominated& dominated : found) {
    const auto [least, most] = margins_over(matrix, dominated.option, dominated.by);
    EXPECT_TRUE(least >= 0 && most > 0);
    EXPECT_EQ(dominated.strictly, least > 0);
  }
}

TEST(Dominance, AMixtureCanDominateWhereNoSingleOptionDoes) {
  const Dominance found = dominance_of(matrix_of({{5, 0}, {2, 2}, {0, 5}}));
  ASSERT_EQ(found.rows.size(), 1);
  EXPECT_EQ(found.rows[0].option, 1);
  EXPECT_EQ(found.rows[0].by.size(), 2);
  EXPECT_TRUE(found.columns.empty());
}

TEST(Dominance, NeitherAnEqualOptionNorAnEqualMixtureDominates) {
  EXPECT_TRUE(dominance_of(matrix_of({{4, 0}, {4, 0}, {2, 2}, {0, 4}})).rows.empty());
}

TEST(Dominance, TheColumnPlayerPrefersLowPayoffs) {
  const Dominance found = dominance_of(matrix_of({{1, 1}, {2, 0}}));
  ASSERT_EQ(found.columns.size(), 1);
  EXPECT_EQ(found.columns[0].option, 0);
  EXPECT_FALSE(found.columns[0].strictly);
}

TEST(Dominance, AgreesWithTheDefinitionOnRandomGames) {
  Random random(1);
  for (int game = 0; game < 150; ++game) {
    SCOPED_TRACE(game);
    const Matrix matrix = game % 2 == 0 ? degenerate_game(random, 5) : random_integers(12, 4, 9, random);
    const Dominance found = dominance_of(matrix);
    expect_dominated_rows(matrix, found.rows);
    expect_dominated_rows(exchange_players(matrix), found.columns);
  }
}

}  // namespace
}  // namespace oddsmith
