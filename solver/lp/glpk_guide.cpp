// The linear program: minimise v, where  A y - v <= 0,  sum y = 1,  y >= 0.  GLPK counts from 1.
#include <algorithm>
#include <cmath>

#include "solver/lp/float_searches.hpp"
#include "solver/lp/glpk.hpp"

namespace oddsmith {
namespace {

void load_program(glp_prob* program, const FloatMatrix& game) {
  const auto rows = static_cast<int>(game.rows);
  const auto columns = static_cast<int>(game.columns);
  glp_add_rows(program, rows + 1);
  glp_add_cols(program, columns + 1);
  for (int j = 1; j <= columns; ++j) glp_set_col_bnds(program, j, GLP_LO, 0, 0);
  glp_set_col_bnds(program, columns + 1, GLP_FR, 0, 0);
  glp_set_obj_coef(program, columns + 1, 1);

  std::vector<int> places(game.columns + 2);
  std::vector<double> entries(game.columns + 2);
  for (int i = 0; i <= rows; ++i) {
    const bool is_sum = i == rows;
    int count = 0;
    const auto add = [&](int place, double entry) {
      if (std::abs(entry) < glpk_negligible) return;
      places[++count] = place;
      entries[count] = entry;
    };
    for (int j = 0; j < columns; ++j) add(j + 1, is_sum ? 1 : game(i, j));
    add(columns + 1, is_sum ? 0 : -1);
    glp_set_mat_row(program, i + 1, count, places.data(), entries.data());
    glp_set_row_bnds(program, i + 1, is_sum ? GLP_FX : GLP_UP, is_sum ? 1 : 0, is_sum ? 1 : 0);
  }
}

// The safest column and the best reply to it make a feasible basis, which saves the first phase.
void start_from_minimax(glp_prob* program, const FloatMatrix& game) {
  std::vector<std::size_t> reply(game.columns);
  for (std::size_t i = 1; i < game.rows; ++i) {
    for (std::size_t j = 0; j < game.columns; ++j) {
      if (game(i, j) > game(reply[j], j)) reply[j] = i;
    }
  }
  std::size_t safest = 0;
  for (std::size_t j = 1; j < game.columns; ++j) {
    if (game(reply[j], j) < game(reply[safest], safest)) safest = j;
  }
  glp_set_col_stat(program, static_cast<int>(safest) + 1, GLP_BS);
  glp_set_col_stat(program, static_cast<int>(game.columns) + 1, GLP_BS);
  glp_set_row_stat(program, static_cast<int>(reply[safest]) + 1, GLP_NU);
  glp_set_row_stat(program, static_cast<int>(game.rows) + 1, GLP_NS);
}

}  // namespace

Basis glpk_guide(const FloatMatrix& game, Monitor monitor) {
  const GlpkProgram program = make_glpk_program();
  load_program(program.get(), game);
  glp_scale_prob(program.get(), GLP_SF_AUTO);
  start_from_minimax(program.get(), game);

  // Whatever GLPK says of its last basis, it is the best guess there is.
  run_glpk(program.get(), {.max_pivots = 50 * (game.rows + game.columns)}, monitor);

  Basis basis;
  for (std::size_t i = 0; i < game.rows; ++i) {
    if (glp_get_row_stat(program.get(), static_cast<int>(i) + 1) != GLP_BS) basis.rows.push_back(i);
  }
  for (std::size_t j = 0; j < game.columns; ++j) {
    if (glp_get_col_stat(program.get(), static_cast<int>(j) + 1) == GLP_BS) basis.columns.push_back(j);
  }
  return basis.rows.size() == basis.columns.size() ? basis : Basis{};
}

}  // namespace oddsmith
