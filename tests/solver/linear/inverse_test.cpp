#include "solver/linear/inverse.hpp"

#include <gtest/gtest.h>

#include "solver/linear/linear_flint.hpp"
#include "solver/linear/word_lifting.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith {
namespace {

std::vector<Integer> random_entries(std::size_t size, std::int64_t bound, Random& random) {
  std::vector<Integer> entries(size * size);
  for (Integer& entry : entries) entry = random.below(2 * bound + 1) - bound;
  return entries;
}

// Multiplying by the matrix, from either side, must give the last unit vector.
void expect_inverse_edge(const std::vector<Integer>& entries, std::size_t size, const InverseEdge& edge) {
  for (std::size_t i = 0; i < size; ++i) {
    Integer by_column = 0;
    Integer by_row = 0;
    for (std::size_t j = 0; j < size; ++j) {
      by_column += entries[i * size + j] * edge.column.numerators[j];
      by_row += edge.row.numerators[j] * entries[j * size + i];
    }
    EXPECT_EQ(by_column, i + 1 == size ? edge.column.denominator : 0);
    EXPECT_EQ(by_row, i + 1 == size ? edge.row.denominator : 0);
  }
}

TEST(Inverse, EveryMethodUndoesTheMatrix) {
  Random random(1);
  for (const std::size_t size : {1, 2, 5, 15, 17, 40}) {
    for (const std::int64_t bound : {std::int64_t{1}, std::int64_t{1} << 30, std::int64_t{1} << 60}) {
      const std::vector<Integer> entries = random_entries(size, bound, random);
      const auto edge = invert_last(entries, size);
      ASSERT_EQ(edge.has_value(), invert_last_by_flint(entries, size).has_value());
      if (edge) expect_inverse_edge(entries, size, *edge);
      const auto in_words = invert_last_in_words(entries, size);
      ASSERT_EQ(in_words.has_value(), edge && bound <= INT32_MAX);
      if (in_words) expect_inverse_edge(entries, size, *in_words);
    }
  }
}

TEST(Inverse, LongStretchesOfZerosAreSkippedSafely) {
  constexpr std::size_t size = 200;
  Random random(3);
  std::vector<Integer> entries(size * size);
  for (std::size_t i = 0; i < size; ++i) {
    entries[i * size + random.below(size)] = random.below(9) - 4;
    entries[i * size + size - 1] = entries[(size - 1) * size + i] = 1;
    entries[i * size + i] = 300 + i;
  }
  expect_inverse_edge(entries, size, invert_last_in_words(entries, size).value());
}

TEST(Inverse, ASingularMatrixHasNone) {
  Random random(2);
  for (const std::size_t size : {3, 20, 40}) {
    std::vector<Integer> entries = random_entries(size, 9, random);
    for (std::size_t j = 0; j < size; ++j) entries[j] = entries[size + j] - entries[2 * size + j];
    EXPECT_FALSE(invert_last(entries, size));
  }
}

TEST(Inverse, ADeterminantThatTheLiftingPrimeDividesIsNoObstacle) {
  constexpr std::size_t size = 20;
  std::vector<Integer> entries(size * size);
  for (std::size_t i = 0; i < size; ++i) entries[i * size + i] = (1 << 26) - 5;
  ASSERT_FALSE(invert_last_in_words(entries, size));
  expect_inverse_edge(entries, size, invert_last(entries, size).value());
}

}  // namespace
}  // namespace oddsmith
