#include "solver/linear/inverse.hpp"

#include <gtest/gtest.h>

#include "solver/linear/dense_system.hpp"
#include "solver/linear/reconstruction.hpp"
#include "solver/linear/word_lu.hpp"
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
      const auto lifted = invert_last_by_lifting(entries, size);
      ASSERT_EQ(edge.has_value(), lifted.has_value());
      if (!edge) continue;
      expect_inverse_edge(entries, size, *edge);
      expect_inverse_edge(entries, size, *lifted);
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
  expect_inverse_edge(entries, size, invert_last_by_lifting(entries, size).value());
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
  for (std::size_t i = 0; i < size; ++i) entries[i * size + i] = word_prime(size);
  expect_inverse_edge(entries, size, invert_last_by_lifting(entries, size).value());
}

// The rows are sums of multiples of those of a known form, whose pivots are in the even columns.
TEST(EchelonForm, IsFoundAgainFromMixturesOfItsRows) {
  Random random(4);
  for (const std::size_t rank : {1, 2, 7, 25}) {
    const std::size_t width = 2 * rank;
    const Integer denominator = rank == 7 ? Integer(word_prime(rank + 3)) : power(7, rank);
    std::vector<Integer> form(rank * width);
    for (std::size_t i = 0; i < rank; ++i) {
      form[i * width + 2 * i] = denominator;
      for (std::size_t j = 2 * i + 1; j < width; j += 2) form[i * width + j] = random.below(1999) - 999;
    }
    std::vector<Integer> mixed((rank + 3) * width);
    for (std::size_t row = 0; row < rank + 3; ++row) {
      for (std::size_t i = 0; i < rank; ++i) {
        const int factor = random.below(199) - 99;
        for (std::size_t j = 0; j < width; ++j) mixed[row * width + j] += factor * form[i * width + j];
      }
    }
    const LikeFractions found = echelon_form(mixed, width);
    ASSERT_EQ(found.numerators.size(), form.size());
    for (std::size_t k = 0; k < form.size(); ++k)
      EXPECT_EQ(found.numerators[k] * denominator, form[k] * found.denominator);
  }
  EXPECT_TRUE(echelon_form(std::vector<Integer>(6), 3).numerators.empty());
}

TEST(Reconstruction, FindsAFractionOfAnyLengthFromItsResidue) {
  Random random(5);
  for (const int length : {1, 5, 20, 21, 150, 3000, 20'000}) {
    const Rational fraction = ratio((random.below(2) == 0 ? 1 : -1) * power(3, length) + random.below(99),
                                    power(7, length / 2 + random.below(2)));
    const Integer modulus = power(11, 2 * length + 5);
    Integer residue;
    mpz_invert(residue.backend().data(), Integer(denominator(fraction)).backend().data(),
               modulus.backend().data());
    residue = (residue * numerator(fraction) % modulus + modulus) % modulus;
    EXPECT_EQ(fraction_with_residue(residue, modulus), fraction);
  }
  EXPECT_EQ(fraction_with_residue(0, 101), Rational(0));
  EXPECT_FALSE(fraction_with_residue(3, 11));  // 0, 1, 2, 1/2 and their negatives are 0, 1, 2, 6, 10, 9 and 5
}

}  // namespace
}  // namespace oddsmith
