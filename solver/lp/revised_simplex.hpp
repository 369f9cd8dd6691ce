// From a nearly optimal basis of a sparse program to an optimal one, in exact arithmetic.
//
// It first tries iterative refinement (Gleixner, Steffy and Wolter, 2016): the exact solution's small faults
// are magnified until doubles can see them, and GLPK mends many at once. When that no longer helps, it
// pivots: by the dual method until the basis is feasible, and then by the primal one.
#pragma once

#include <optional>
#include <vector>

#include "solver/linear/sparse_system.hpp"
#include "solver/lp/program.hpp"

namespace oddsmith {

class RevisedSimplex {
 public:
  // Nothing if the basis is singular. The program must outlive the result.
  static std::optional<RevisedSimplex> start(const Program<Rational>& program, BasicColumns basis,
                                             const Limits& limits, Monitor monitor);

  const BasicColumns& basis() const { return basis_; }
  const Vertex<Rational>& vertex() const { return vertex_; }
  bool is_optimal() const { return !worst_value_ && !worst_cost_; }

  // Moves on from a basis that is not optimal.
  void step();

 private:
  // How far each column's value, or in the dual method its reduced cost, may fall. Of equal rooms, the
  // infinitesimal perturbations tell which is less, so that no basis comes twice.
  struct Rooms {
    bool dual;
    std::vector<Rational> rooms;
    std::vector<Rational> perturbations;
  };

  RevisedSimplex(const Program<Rational>& program, const Limits& limits, Monitor monitor)
      : program_(&program), limits_(limits), monitor_(monitor) {}

  bool move_to(BasicColumns basis);
  std::vector<Rational> solve_values(std::vector<Rational> right) const;
  std::vector<Rational> reduce(std::vector<Rational> costs) const;
  Rational fault() const;
  bool refine();
  Rooms starting_rooms(bool dual) const;
  void pivot();

  const Program<Rational>* program_;
  Limits limits_;
  Monitor monitor_;

  BasicColumns basis_;
  std::vector<std::uint32_t> basic_;  // the columns of `system_`
  std::optional<SparseSystem> system_;
  Vertex<Rational> vertex_;
  std::optional<std::size_t> worst_value_;  // the most negative
  std::optional<std::size_t> worst_cost_;

  Rational value_unit_ = 1;  // what refinement last magnified to 1
  Rational cost_unit_ = 1;
  std::optional<Rooms> rooms_;  // once pivots have taken over
};

}  // namespace oddsmith
