#include "solver/dp/optimum/simultaneous.hpp"
#include "solver/lp/matrix_game.hpp"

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

}  // namespace oddsmith
