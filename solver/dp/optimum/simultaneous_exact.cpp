#include "solver/dp/optimum/simultaneous.hpp"
#include "solver/lp/uniqueness.hpp"

namespace oddsmith {
namespace {

bool at_most_one(mpz_srcptr x) { return mpz_size(x) <= 1 && mpz_getlimbn(x, 0) <= 1; }

// Most cells of most matrices lead to a game already decided. Those with a small whole value share an
// entry of Matrix::values; of the rest, cells that lead to the same state do.
Matrix matrix_at(const Position& position, std::span<const Rational> values) {
  const Simultaneous& moves = position.graph.simultaneous(position.state);
  Matrix matrix{moves.rows, moves.columns};
  matrix.cells.reserve(matrix.rows * matrix.columns);
  Numbering<std::int64_t> distinct;
  std::vector<StateId> row(moves.columns);
  std::int64_t last_key = INT64_MAX;
  std::uint32_t cell = 0;
  for (std::uint32_t r = 0; r < moves.rows; ++r) {
    position.space.row(position.state, static_cast<int>(r), row);
    for (const StateId next : row) {
      const mpq_srcptr value = raw(values[next]);
      const bool small = at_most_one(mpq_denref(value)) && at_most_one(mpq_numref(value));
      const std::int64_t key = small ? mpq_sgn(value) - 2 : std::int64_t{next};
      if (key != last_key) cell = distinct.number(last_key = key);
      if (cell == matrix.values.size()) matrix.values.push_back(values[next]);
      matrix.cells.push_back(cell);
    }
  }
  return matrix;
}

}  // namespace

Played<Rational> play_matrix(const Position& position, std::span<const Rational> values, const Query& query) {
  Equilibrium equilibrium = solve_matrix_game(matrix_at(position, values), query.guide, query.monitor());
  return {std::move(equilibrium.value), {mix_of(equilibrium.row), mix_of(equilibrium.column)}};
}

// A tiny bonus on a move picks the optimal mix that plays it most. These are the means of such mixes.
MixedPlay widest_play(const Position& position, std::span<const Rational> values, const Query& query) {
  const Matrix matrix = matrix_at(position, values);
  const Rational bonus = ratio(1, Integer(1) << 256);
  const auto widest_mix = [&](bool is_row) {
    std::vector<Rational> sum(is_row ? matrix.rows : matrix.columns);
    for (std::size_t move = 0; move < sum.size(); ++move) {
      if (sum[move] != 0) continue;
      Matrix favoured = matrix;
      for (std::size_t cell = 0; cell < matrix.cells.size(); ++cell) {
        if ((is_row ? cell / matrix.columns : cell % matrix.columns) != move) continue;
        favoured.cells[cell] = static_cast<std::uint32_t>(favoured.values.size());
        favoured.values.push_back(matrix.values[matrix.cells[cell]] + (is_row ? bonus : -bonus));
      }
      const Equilibrium optimum = solve_matrix_game(favoured, query.guide, query.monitor());
      std::ranges::transform(sum, is_row ? optimum.row : optimum.column, sum.begin(), std::plus());
    }
    return mix_of(sum);
  };
  return {widest_mix(true), widest_mix(false)};
}

bool are_unique(const Position& position, std::span<const Rational> values, Monitor monitor) {
  const Matrix matrix = matrix_at(position, values);
  const auto& [rows, columns] = position.policy.play(position.state);
  Equilibrium optimum{0, probabilities(rows, matrix.rows), probabilities(columns, matrix.columns)};
  // A row that is played earns the value.
  for (const WeightedMove& column : columns)
    optimum.value += optimum.column[column.move] * matrix(rows.front().move, column.move);
  return are_surely_unique(matrix, optimum, monitor);
}

}  // namespace oddsmith
