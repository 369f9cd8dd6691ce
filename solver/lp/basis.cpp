#include "solver/lp/basis.hpp"

#include <algorithm>

#include "solver/linear/inverse.hpp"
#include "solver/lp/fractions.hpp"

namespace oddsmith {
namespace {

// The k + 1 equations  A y - v = 0,  sum y = 1  on the basis, each multiplied by its `scale` to clear the
// fractions. The row player's equations are the transpose, so one matrix serves both.
struct Indifference {
  std::vector<Integer> entries;
  std::vector<Integer> scales;
};

Indifference indifference(const Matrix& matrix, const Basis& basis) {
  const std::size_t size = basis.rows.size() + 1;
  Indifference system;
  system.entries.reserve(size * size);
  for (const std::size_t row : basis.rows) {
    const Integer& scale = system.scales.emplace_back(row_denominator(matrix, row, basis.columns));
    require_room(size * size, bit_length(scale));
    for (const std::size_t column : basis.columns) {
      system.entries.push_back(scale_to_integer(matrix(row, column), scale));
    }
    system.entries.push_back(-scale);
  }
  system.entries.resize(size * size - 1, Integer(1));
  system.entries.emplace_back(0);
  return system;
}

// Nothing if a weight is negative, which is cheaper to notice before the fractions are reduced.
std::optional<std::vector<Rational>> spread(const LikeFractions& weights,
                                            const std::vector<std::size_t>& support, std::size_t options) {
  for (std::size_t i = 0; i < support.size(); ++i) {
    if (weights.numerators[i].sign() == -weights.denominator.sign()) return std::nullopt;
  }
  std::vector<Rational> strategy(options);
  for (std::size_t i = 0; i < support.size(); ++i) {
    strategy[support[i]] = ratio(weights.numerators[i], weights.denominator);
  }
  return strategy;
}

}  // namespace

Basis basis_from_names(const std::vector<std::size_t>& basic, std::size_t columns) {
  std::vector<bool> is_basic(columns + basic.size());
  for (const std::size_t name : basic) is_basic[name] = true;
  Basis basis;
  for (std::size_t name = 0; name < is_basic.size(); ++name) {
    if (name < columns && is_basic[name]) basis.columns.push_back(name);
    if (name >= columns && !is_basic[name]) basis.rows.push_back(name - columns);
  }
  return basis;
}

std::optional<Equilibrium> certify(const Matrix& matrix, const Basis& basis, Monitor monitor) {
  if (basis.rows.empty() || basis.rows.size() != basis.columns.size()) return std::nullopt;
  const Indifference system = indifference(matrix, basis);
  auto inverse = invert_last(system.entries, basis.rows.size() + 1, monitor);
  if (!inverse) return std::nullopt;

  // The inverse's last column is (y, v), and its last row (-x / scale, v).
  for (std::size_t i = 0; i < system.scales.size(); ++i) inverse->row.numerators[i] *= -system.scales[i];
  auto column = spread(inverse->column, basis.columns, matrix.columns);
  auto row = column ? spread(inverse->row, basis.rows, matrix.rows) : std::nullopt;
  if (!row) return std::nullopt;
  Equilibrium claim{ratio(inverse->column.numerators.back(), inverse->column.denominator), std::move(*row),
                    std::move(*column)};
  if (!is_equilibrium(matrix, claim)) return std::nullopt;
  return claim;
}

}  // namespace oddsmith
