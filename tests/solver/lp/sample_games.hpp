// Games to test on, and a certificate that shares no code with the solver's.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <vector>

#include "solver/lp/matrix_game.hpp"
#include "solver/stats/random.hpp"

namespace oddsmith {

inline Matrix matrix_of(const std::vector<std::vector<Rational>>& rows) {
  std::vector<Rational> payoffs;
  for (const auto& row : rows) payoffs.insert(payoffs.end(), row.begin(), row.end());
  return make_matrix(rows.front().size(), std::move(payoffs));
}

inline Matrix matrix_by(std::size_t rows, std::size_t columns,
                        const std::function<Rational(std::size_t, std::size_t)>& payoff) {
  std::vector<Rational> payoffs;
  for (std::size_t cell = 0; cell < rows * columns; ++cell)
    payoffs.push_back(payoff(cell / columns, cell % columns));
  return make_matrix(columns, std::move(payoffs));
}

inline Matrix random_integers(std::size_t rows, std::size_t columns, int bound, Random& random) {
  return matrix_by(rows, columns, [&](auto, auto) { return random.below(2 * bound + 1) - bound; });
}

inline Matrix random_tournament(std::size_t size, Random& random) {
  Matrix matrix{size, size, {0, 1, -1}, std::vector<std::uint32_t>(size * size)};
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      matrix.cells[i * size + j] = 1 + random.below(2U);
      matrix.cells[j * size + i] = 3 - matrix.cell(i, j);
    }
  }
  return matrix;
}

// Small, with many ties and repeated options; some with wild scales, or differences far past a double's.
inline Matrix degenerate_game(Random& random, std::size_t most_options = 7) {
  const int kind = random.below(4);
  std::vector<Rational> pool(2 + random.below(6));
  for (Rational& payoff : pool) {
    payoff = random.below(5) - 2;
    if (kind == 1) payoff += ratio(random.below(7) - 3, power(10, random.below(120U)));
    if (kind == 2) payoff *= ratio(power(10, random.below(400U)), power(10, random.below(400U)));
    if (kind == 3) payoff /= 1 + random.below(7);
  }
  const auto size = [&] { return 1 + random.below(most_options); };
  const std::size_t rows = size();
  const Matrix base = matrix_by(rows, size(), [&](auto, auto) { return pool[random.below(pool.size())]; });
  const std::size_t repeats = random.below(3U);
  return matrix_by(base.rows + repeats / 2, base.columns + repeats % 2,
                   [&](std::size_t i, std::size_t j) { return base(i % base.rows, j % base.columns); });
}

inline Rational mixture_against(const Matrix& matrix, const std::vector<Rational>& rows, std::size_t column) {
  Rational sum = 0;
  for (std::size_t i = 0; i < matrix.rows; ++i) sum += rows[i] * matrix(i, column);
  return sum;
}

inline Matrix transposed(const Matrix& matrix) {
  return matrix_by(matrix.columns, matrix.rows, [&](std::size_t i, std::size_t j) { return matrix(j, i); });
}

inline testing::AssertionResult is_optimal(const Matrix& matrix, const Equilibrium& claim) {
  for (const std::vector<Rational>* strategy : {&claim.row, &claim.column}) {
    Rational total = 0;
    for (const Rational& weight : *strategy) {
      if (weight < 0) return testing::AssertionFailure() << "a weight is negative";
      total += weight;
    }
    if (total != 1) return testing::AssertionFailure() << "the weights sum to " << total;
  }
  for (std::size_t j = 0; j < matrix.columns; ++j) {
    if (mixture_against(matrix, claim.row, j) < claim.value)
      return testing::AssertionFailure() << "column " << j;
  }
  const Matrix transpose = transposed(matrix);
  for (std::size_t i = 0; i < matrix.rows; ++i) {
    if (mixture_against(transpose, claim.column, i) > claim.value)
      return testing::AssertionFailure() << "row " << i;
  }
  return testing::AssertionSuccess();
}

}  // namespace oddsmith
