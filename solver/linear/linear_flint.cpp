#include "solver/linear/linear_flint.hpp"

// FLINT needs gmp.h first, and its macros would break the headers above.
#include <flint/fmpq.h>
#include <flint/fmpz.h>
#include <flint/fmpz_mat.h>
#include <flint/nmod_mat.h>

namespace oddsmith {
namespace {

// FLINT caches integers in each thread that uses it.
struct FlintThread {
  ~FlintThread() { flint_cleanup(); }
};

class FlintMatrix {
 public:
  FlintMatrix(std::size_t rows, std::size_t columns) {
    thread_local const FlintThread thread;
    fmpz_mat_init(matrix_, static_cast<slong>(rows), static_cast<slong>(columns));
  }
  FlintMatrix(const std::vector<Integer>& entries, std::size_t columns)
      : FlintMatrix(entries.size() / columns, columns) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      fmpz_set_mpz(at(i / columns, i % columns), raw(entries[i]));
    }
  }
  FlintMatrix(const FlintMatrix&) = delete;
  FlintMatrix& operator=(const FlintMatrix&) = delete;
  ~FlintMatrix() { fmpz_mat_clear(matrix_); }

  fmpz_mat_struct* get() { return matrix_; }
  fmpz* at(std::size_t row, std::size_t column) {
    return fmpz_mat_entry(matrix_, static_cast<slong>(row), static_cast<slong>(column));
  }

  std::vector<Integer> first_rows(std::size_t rows) {
    const auto columns = static_cast<std::size_t>(fmpz_mat_ncols(matrix_));
    std::vector<Integer> result(rows * columns);
    for (std::size_t i = 0; i < result.size(); ++i)
      fmpz_get_mpz(raw(result[i]), at(i / columns, i % columns));
    return result;
  }

 private:
  fmpz_mat_t matrix_;
};

std::optional<LikeFractions> last_column_of_inverse(FlintMatrix& matrix, std::size_t size) {
  FlintMatrix unit(size, 1);
  FlintMatrix solution(size, 1);
  FlintMatrix denominator(1, 1);
  fmpz_one(unit.at(size - 1, 0));
  if (fmpz_mat_solve(solution.get(), denominator.at(0, 0), matrix.get(), unit.get()) == 0)
    return std::nullopt;
  return LikeFractions{solution.first_rows(size), std::move(denominator.first_rows(1).front())};
}

}  // namespace

std::optional<InverseEdge> invert_last_by_flint(const std::vector<Integer>& entries, std::size_t size) {
  FlintMatrix matrix(entries, size);
  auto column = last_column_of_inverse(matrix, size);
  if (!column) return std::nullopt;
  fmpz_mat_transpose(matrix.get(), matrix.get());
  return InverseEdge{*last_column_of_inverse(matrix, size), std::move(*column)};
}

std::optional<Rational> fraction_with_residue(const Integer& residue, const Integer& modulus) {
  FlintMatrix given({residue, modulus}, 2);
  FlintMatrix found(1, 2);
  if (_fmpq_reconstruct_fmpz(found.at(0, 0), found.at(0, 1), given.at(0, 0), given.at(0, 1)) == 0) {
    return std::nullopt;
  }
  const std::vector<Integer> terms = found.first_rows(1);
  return ratio(terms[0], terms[1]);
}

LikeFractions echelon_form(const std::vector<Integer>& entries, std::size_t columns) {
  FlintMatrix matrix(entries, columns);
  FlintMatrix form(entries.size() / columns, columns);
  FlintMatrix denominator(1, 1);
  const auto rank = static_cast<std::size_t>(fmpz_mat_rref(form.get(), denominator.at(0, 0), matrix.get()));
  if (fmpz_sgn(denominator.at(0, 0)) < 0) fmpz_mat_neg(form.get(), form.get());
  return {form.first_rows(rank), abs(denominator.first_rows(1).front())};
}

std::size_t rank_modulo(const std::vector<std::uint32_t>& residues, std::size_t columns,
                        std::uint32_t prime) {
  nmod_mat_t matrix;
  nmod_mat_init(matrix, static_cast<slong>(residues.size() / columns), static_cast<slong>(columns), prime);
  for (std::size_t i = 0; i < residues.size(); ++i)
    nmod_mat_entry(matrix, i / columns, i % columns) = residues[i];
  const slong rank = nmod_mat_rank(matrix);
  nmod_mat_clear(matrix);
  return static_cast<std::size_t>(rank);
}

}  // namespace oddsmith
