#include "models/matrix/ranges.hpp"

#include <gtest/gtest.h>

#include "models/matrix/analysis.hpp"
#include "models/matrix/game.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith::matrix {
namespace {

// The optimal mixes of three rows are a polygon. Its corners are where two of its borders meet: a row that is
// not played, or a column that gets just the value.
std::vector<std::vector<Rational>> optimal_corners(const Matrix& game, const Rational& value) {
  std::vector<std::vector<Rational>> borders = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (std::size_t j = 0; j < game.columns; ++j)
    borders.push_back({game(0, j) - value, game(1, j) - value, game(2, j) - value});
  std::vector<std::vector<Rational>> corners;
  for (const auto& a : borders) {
    for (const auto& b : borders) {
      std::vector<Rational> mix = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                                   a[0] * b[1] - a[1] * b[0]};
      const Rational sum = mix[0] + mix[1] + mix[2];
      if (sum == 0) continue;
      for (Rational& weight : mix) weight /= sum;
      const auto holds = [&](const auto& c) { return c[0] * mix[0] + c[1] * mix[1] + c[2] * mix[2] >= 0; };
      if (std::ranges::all_of(borders, holds)) corners.push_back(mix);
    }
  }
  return corners;
}

TEST(Ranges, AreThoseOfTheCornersOfTheOptimalMixes) {
  Random random(1);
  for (int run = 0; run < 200; ++run) {
    const std::size_t columns = 1 + random.below(4);
    std::vector<Rational> payoffs;
    while (payoffs.size() < 3 * columns)
      payoffs.push_back(ratio(random.below(3), random.below(9) == 0 ? 100'000 : 1));
    const Matrix game = make_matrix(columns, payoffs);
    const Matrix exchanged = exchange_players(game);
    const Equilibrium optimum = solve_matrix_game(game);
    const std::vector<Range> rows = analyse(game, optimum).ranges->row;
    const std::vector<Range> as_columns = analyse(exchanged, solve_matrix_game(exchanged)).ranges->column;
    for (std::size_t i = 0; i < 3; ++i) {
      std::vector<Rational> weights;
      for (const auto& corner : optimal_corners(game, optimum.value)) weights.push_back(corner[i]);
      const auto [least, most] = std::ranges::minmax(weights);
      ASSERT_TRUE(rows[i].least == least && rows[i].most == most) << run;
      ASSERT_TRUE(as_columns[i].least == least && as_columns[i].most == most) << run;
    }
  }
}

TEST(Ranges, AreLeftOutPastTheirLimit) {
  constexpr std::size_t size = 130;
  const Matrix draws = make_matrix(size, std::vector<Rational>(size * size));
  EXPECT_FALSE(find_ranges(draws, solve_matrix_game(draws), {false, false}));
}

TEST(MatrixAnswer, InAGameThatIsTheSameForBothTheyPlayAlike) {
  Random random(2);
  constexpr std::size_t size = 6;
  for (int run = 0; run < 100; ++run) {
    std::vector<int> results(size * size);
    for (int& result : results) result = random.below(4);
    const Rules rules = contest(numbered_options(size), [&](std::size_t x, std::size_t y) {
      return results[x * size + y] == 0 && results[y * size + x] != 0;
    });
    const auto [answer, optimum] = solve(rules, {.joint = true});
    ASSERT_EQ(optimum.row, optimum.column);
    ASSERT_TRUE(is_equilibrium(rules.payoffs, optimum));
    Rational draw = 0;
    for (std::size_t cell = 0; cell < size * size; ++cell) {
      if (rules.payoffs(cell / size, cell % size) == 0)
        draw += optimum.row[cell / size] * optimum.row[cell % size];
    }
    ASSERT_EQ(answer.outcome("draw").exact(), draw);
    for (const JointDistribution::Result& result : answer.joint.results)
      ASSERT_NEAR(result.probability, answer.outcomes[result.outcome].approx(), 1e-12);
  }
}

}  // namespace
}  // namespace oddsmith::matrix
