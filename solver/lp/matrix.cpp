#include "solver/lp/matrix.hpp"

#include <numeric>

namespace oddsmith {

Matrix make_matrix(std::size_t columns, std::vector<Rational> payoffs) {
  std::vector<std::uint32_t> cells(payoffs.size());
  std::iota(cells.begin(), cells.end(), 0);
  return {cells.size() / columns, columns, std::move(payoffs), std::move(cells)};
}

Matrix exchange_players(const Matrix& matrix) {
  Matrix exchanged{matrix.columns, matrix.rows, matrix.values, {}};
  for (Rational& value : exchanged.values) value.backend().negate();
  exchanged.cells.reserve(matrix.cells.size());
  for (std::size_t j = 0; j < matrix.columns; ++j) {
    for (std::size_t i = 0; i < matrix.rows; ++i) exchanged.cells.push_back(matrix.cell(i, j));
  }
  return exchanged;
}

}  // namespace oddsmith
