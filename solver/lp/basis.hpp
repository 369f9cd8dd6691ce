// Every matrix game has optimal strategies that make the opponent indifferent on some square submatrix
// (Shapley and Snow, 1950). Finding that submatrix is the hard part, and may be done by any means at all.
#pragma once

#include <optional>
#include <vector>

#include "solver/lp/matrix_game.hpp"

namespace oddsmith {

// As many rows as columns, both ascending.
struct Basis {
  std::vector<std::size_t> rows;
  std::vector<std::size_t> columns;

  bool operator==(const Basis&) const = default;
};

// A simplex tableau names its variables: column j is j, and the slack of row i is `columns` + i.
// This reads the basis from the names of the basic variables, one for each row.
Basis basis_from_names(const std::vector<std::size_t>& basic, std::size_t columns);

// The equilibrium on this basis, certified; nothing if the basis is singular or not optimal.
std::optional<Equilibrium> certify(const Matrix& matrix, const Basis& basis, Monitor monitor = {});

}  // namespace oddsmith
