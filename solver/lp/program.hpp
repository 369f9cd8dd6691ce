// A sparse linear program in standard form: minimise costs . z, where M z = right and z >= 0. It is known to
// have an optimum.
#pragma once

#include <optional>
#include <vector>

#include "solver/linear/sparse_entry.hpp"
#include "solver/progress.hpp"

namespace oddsmith {

template <class Number>
struct Program {
  std::size_t free = 0;  // this many of the first columns may be negative, and are in every basis
  std::vector<Number> costs;
  std::vector<Number> right;
  SparseEntries<Number> entries;  // at most one in a place
};

// Whether each column is basic. As many are as there are rows.
using BasicColumns = std::vector<bool>;

// A basis's solution, by column. It is optimal if nothing in it is negative but free values.
template <class Number>
struct Vertex {
  std::vector<Number> values;
  std::vector<Number> reduced_costs;
};

// Lets GLPK move the basis to one that looks optimal, and returns its solution. The new basis may be singular
// in exact numbers. Where GLPK fails, it stays as it was. Any `lower_bounds` on the columns replace 0.
std::optional<Vertex<double>> guess_optimum(const Program<double>& program, BasicColumns& basis,
                                            const std::vector<double>& lower_bounds, Monitor monitor);

}  // namespace oddsmith
