// A sparse square system, solved exactly. While elimination stays sparse, it runs on fractions. Where it
// fills in, each of its many steps would cost a gcd, so it runs modulo a prime instead, and the solution is
// lifted from there.
#pragma once

#include <optional>
#include <vector>

#include "solver/linear/like_fractions.hpp"
#include "solver/linear/residue.hpp"
#include "solver/linear/sparse_lu.hpp"

namespace oddsmith {

class SparseSystem {
 public:
  // Nothing if the matrix A is singular.
  static std::optional<SparseSystem> factor(std::size_t size, const SparseEntries<Rational>& entries,
                                            const Limits& limits, Monitor monitor = {});

  // Each replaces b by x: that for which A x = b, and that for which x A = b.
  void solve(std::vector<Rational>& b) const;
  void solve_transposed(std::vector<Rational>& b) const;

 private:
  SparseSystem(const Limits& limits, Monitor monitor) : limits_(limits), monitor_(monitor) {}

  void factor_modulo_prime(std::size_t size, const SparseEntries<Rational>& entries);
  void foresee_work(std::size_t size);
  double lifting_work(std::size_t size, double each_digit) const;
  void solve_in_fractions(std::vector<Rational>& b, bool transposed) const;
  void solve_by_lifting(std::vector<Rational>& b, bool transposed) const;
  LikeFractions lifted(const std::vector<Integer>& right, bool transposed) const;
  void subtract_product(std::vector<Integer>& right, const std::vector<Integer>& x, bool transposed) const;

  Limits limits_;
  Monitor monitor_;
  std::optional<SparseLu<Rational>> fractions_;

  // Or else these: A with each row multiplied by its scale to clear the fractions, and the factors of that.
  std::vector<Integer> scales_;
  SparseEntries<Integer> integers_;
  std::optional<SparseLu<Residue>> modular_;
  double solution_words_ = 0;  // a guess, where there is an allowance
};

}  // namespace oddsmith
