#include "solver/linear/sparse_system.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "solver/linear/inverse.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith {
namespace {

Rational small_fraction(Random& random) { return ratio(random.below(19) - 9, 1 + random.below(6)); }

// One entry in every row and column, away from the diagonal, and `more` anywhere.
SparseEntries<Rational> scattered_entries(std::uint32_t size, std::uint32_t more, Random& random) {
  std::vector<std::uint32_t> columns(size);
  std::iota(columns.begin(), columns.end(), 0);
  random.shuffle(columns);
  SparseEntries<Rational> entries;
  for (std::uint32_t row = 0; row < size; ++row) entries.push_back({row, columns[row], 1000});
  for (std::uint32_t i = 0; i < more; ++i)
    entries.push_back({random.below(size), random.below(size), small_fraction(random)});
  return entries;
}

void expect_to_undo(const SparseEntries<Rational>& entries, std::size_t size, Random& random) {
  const SparseSystem system = SparseSystem::factor(size, entries, {}).value();
  std::vector<Rational> x(size);
  for (Rational& unknown : x) unknown = small_fraction(random) + ratio(random.bits(), 7);
  std::vector<Rational> by_columns(size);
  std::vector<Rational> by_rows(size);
  for (const auto& [row, column, value] : entries) {
    by_columns[row] += value * x[column];
    by_rows[column] += value * x[row];
  }
  system.solve(by_columns);
  system.solve_transposed(by_rows);
  EXPECT_EQ(by_columns, x);
  EXPECT_EQ(by_rows, x);
}

TEST(SparseSystem, SolvingUndoesTheMatrixHoweverItFillsIn) {
  Random random(1);
  for (const std::uint32_t size : {1, 2, 7, 30}) {
    for (const std::uint32_t per_row : {0, 1, 3, 20})
      expect_to_undo(scattered_entries(size, size * per_row, random), size, random);
  }
}

TEST(SparseSystem, ADeterminantThatThePrimeDividesIsNoObstacle) {
  Random random(2);
  SparseEntries<Rational> entries = scattered_entries(8, 100, random);
  for (auto& entry : entries) entry.value *= entry.row == 3 ? Residue::prime : 1;
  expect_to_undo(entries, 8, random);
}

TEST(SparseSystem, IsSingularJustWhereDenseEliminationSaysSo) {
  constexpr std::uint32_t size = 5;
  Random random(3);
  int singular = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<Integer> dense(std::size_t{size} * size);
    SparseEntries<Rational> entries;
    for (std::uint32_t i = 0; i < dense.size(); ++i) {
      dense[i] = random.below(3) - 1;
      entries.push_back({i / size, i % size, dense[i]});
    }
    const bool invertible = invert_last(dense, size).has_value();
    EXPECT_EQ(SparseSystem::factor(size, entries, {}).has_value(), invertible);
    singular += invertible ? 0 : 1;
  }
  EXPECT_GT(singular, 20);
}

TEST(SparseSystem, StopsOnRequest) {
  Random random(4);
  std::stop_source source;
  const std::stop_token token = source.get_token();
  source.request_stop();
  EXPECT_THROW(SparseSystem::factor(9, scattered_entries(9, 9, random), {}, {.stop = &token}), Stopped);
}

}  // namespace
}  // namespace oddsmith
