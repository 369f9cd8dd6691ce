// GLPK counts from 1.
#include "solver/lp/program.hpp"

#include <algorithm>
#include <cmath>

#include "solver/lp/glpk.hpp"

namespace oddsmith {
namespace {

void load_entries(glp_prob* glpk, const SparseEntries<double>& entries) {
  std::vector<int> rows(1);
  std::vector<int> columns(1);
  std::vector<double> values(1);
  for (const auto& [row, column, value] : entries) {
    if (std::abs(value) < glpk_negligible) continue;
    rows.push_back(static_cast<int>(row) + 1);
    columns.push_back(static_cast<int>(column) + 1);
    values.push_back(std::clamp(value, -1 / glpk_negligible, 1 / glpk_negligible));
  }
  glp_load_matrix(glpk, static_cast<int>(values.size()) - 1, rows.data(), columns.data(), values.data());
}

GlpkProgram loaded(const Program<double>& program, const BasicColumns& basis,
                   const std::vector<double>& lower_bounds) {
  GlpkProgram glpk = make_glpk_program();
  glp_add_rows(glpk.get(), static_cast<int>(program.right.size()));
  glp_add_cols(glpk.get(), static_cast<int>(program.costs.size()));
  for (int i = 0; i < std::ssize(program.right); ++i) {
    glp_set_row_bnds(glpk.get(), i + 1, GLP_FX, program.right[i], program.right[i]);
    glp_set_row_stat(glpk.get(), i + 1, GLP_NS);
  }
  for (int j = 0; j < std::ssize(program.costs); ++j) {
    const double lower = lower_bounds.empty() ? 0 : lower_bounds[j];
    glp_set_col_bnds(glpk.get(), j + 1, j < static_cast<int>(program.free) ? GLP_FR : GLP_LO, lower, 0);
    glp_set_obj_coef(glpk.get(), j + 1, program.costs[j]);
    glp_set_col_stat(glpk.get(), j + 1, basis[j] ? GLP_BS : GLP_NL);
  }
  load_entries(glpk.get(), program.entries);
  return glpk;
}

bool is_badly_scaled(const SparseEntries<double>& entries) {
  constexpr double far = 1e4;
  return std::ranges::any_of(entries, [](const SparseEntry<double>& entry) {
    constexpr double rounding_error = 1e-15;  // of payoffs that cancel
    const double size = std::abs(entry.value);
    return size > far || (size < 1 / far && size > rounding_error);
  });
}

std::optional<Vertex<double>> read_optimum(glp_prob* glpk, BasicColumns& basis) {
  BasicColumns found;
  Vertex<double> vertex;
  for (int j = 1; j <= std::ssize(basis); ++j) {
    found.push_back(glp_get_col_stat(glpk, j) == GLP_BS);
    vertex.values.push_back(glp_get_col_prim(glpk, j));
    vertex.reduced_costs.push_back(glp_get_col_dual(glpk, j));
  }
  if (std::count(found.begin(), found.end(), true) != glp_get_num_rows(glpk)) return std::nullopt;
  basis = std::move(found);
  return vertex;
}

}  // namespace

// Scaling the rows and columns rescues a badly scaled program, and slows any other. Where one way fails,
// which shows as far more pivots than usual, the other may not.
std::optional<Vertex<double>> guess_optimum(const Program<double>& program, BasicColumns& basis,
                                            const std::vector<double>& lower_bounds, Monitor monitor) {
  const GlpkOptions options{.max_pivots = 3 * basis.size() + 20,
                            .tolerance = lower_bounds.empty() ? 1e-9 : 1e-7};
  const bool scale_first = is_badly_scaled(program.entries);
  for (const bool scale : {scale_first, !scale_first}) {
    const GlpkProgram glpk = loaded(program, basis, lower_bounds);
    if (scale) glp_scale_prob(glpk.get(), GLP_SF_GM | GLP_SF_EQ | GLP_SF_2N);
    if (run_glpk(glpk.get(), options, monitor)) return read_optimum(glpk.get(), basis);
  }
  return std::nullopt;
}

}  // namespace oddsmith
