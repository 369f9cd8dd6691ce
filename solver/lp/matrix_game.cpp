// Guesses at the optimal basis, from the cheapest to the dearest, until one passes the certificate: a saddle
// point, the guides in doubles, the simplex method at rising precision, and the same in exact arithmetic.
#include "solver/lp/matrix_game.hpp"

#include <algorithm>
#include <stdexcept>

#include "solver/lp/guides.hpp"
#include "solver/lp/replies.hpp"
#include "solver/lp/simplex.hpp"

namespace oddsmith {
namespace {

// An entry that is the least of its row and the greatest of its column; the first, if there are several.
std::optional<Equilibrium> saddle_point(const Matrix& matrix, const RoundedPayoffs& payoffs) {
  const auto cell = [&](std::size_t i, std::size_t j) { return matrix.cells[i * matrix.columns + j]; };
  std::size_t row = 0;
  std::uint32_t maximin = 0;
  for (std::size_t i = 0; i < matrix.rows; ++i) {
    std::uint32_t least = cell(i, 0);
    const auto is_better = [&] { return i == 0 || payoffs.less(maximin, least); };
    for (std::size_t j = 1; j < matrix.columns; ++j) {
      if (!payoffs.less(cell(i, j), least)) continue;
      least = cell(i, j);
      if (!is_better()) break;
    }
    if (is_better()) std::tie(row, maximin) = std::pair(i, least);
  }
  for (std::size_t j = 0; j < matrix.columns; ++j) {
    std::size_t i = 0;
    while (i < matrix.rows && !payoffs.less(maximin, cell(i, j))) ++i;
    if (i < matrix.rows) continue;
    Equilibrium pure{matrix.values[maximin], std::vector<Rational>(matrix.rows),
                     std::vector<Rational>(matrix.columns)};
    pure.row[row] = pure.column[j] = 1;
    return pure;
  }
  return std::nullopt;
}

std::size_t longest_payoff_bits(const Matrix& matrix) {
  std::size_t bits = 0;
  for (const Rational& value : matrix.values) {
    bits = std::max(bits, mpz_sizeinbase(mpq_numref(raw(value)), 2) + denominator_bits(value));
  }
  return bits;
}

// Certifies guesses, and remembers the last, from which the next search starts.
class Guesses {
 public:
  explicit Guesses(const Matrix& matrix) : matrix_(matrix) {}

  const Basis& last() const { return last_; }

  std::optional<Equilibrium> test(Basis basis) {
    if (basis.rows.empty() || basis == last_) return std::nullopt;
    last_ = std::move(basis);
    return certify(matrix_, last_);
  }

 private:
  const Matrix& matrix_;
  Basis last_;
};

}  // namespace

Equilibrium solve_matrix_game(const Matrix& matrix, Guide guide) {
  if (matrix.rows == 0 || matrix.columns == 0 || matrix.cells.size() != matrix.rows * matrix.columns) {
    throw std::invalid_argument("a matrix game needs a row, a column, and a payoff in every cell");
  }
  const RoundedPayoffs payoffs(matrix);
  if (auto pure = saddle_point(matrix, payoffs); pure && is_equilibrium(matrix, *pure))
    return std::move(*pure);

  // With long payoffs a wrong guess costs far more than a precise search, so doubles are not worth a try.
  constexpr std::size_t long_payoff_bits = 8192;
  const std::size_t payoff_bits = longest_payoff_bits(matrix);
  Guesses guesses(matrix);
  if (guide != Guide::automatic || payoff_bits < long_payoff_bits) {
    if (auto found = guesses.test(glpk_guide(payoffs.normalised()))) return std::move(*found);
  }

  // Rounding pays only while it keeps the numbers shorter than the exact ones.
  const std::size_t exact_bits = payoff_bits * std::min(matrix.rows, matrix.columns);
  for (std::size_t bits = payoff_bits < long_payoff_bits ? 192 : 768; bits < exact_bits; bits *= 4) {
    auto found = guesses.test(simplex(Tableau::rounded(matrix, bits), guesses.last()));
    if (found) return std::move(*found);
  }
  if (auto found = guesses.test(simplex(Tableau::exact(matrix), guesses.last()))) return std::move(*found);
  throw std::logic_error("the exact simplex method ended at a basis that fails the certificate");
}

bool is_equilibrium(const Matrix& matrix, const Equilibrium& claim) {
  if (claim.row.size() != matrix.rows || claim.column.size() != matrix.columns) return false;
  const auto guarantees = [&](Side side, const std::vector<Rational>& strategy, int losing_sign) {
    const Replies replies(matrix, side, strategy);
    if (!replies.is_distribution()) return false;
    for (std::size_t reply = 0; reply < replies.size(); ++reply) {
      if (replies.compare(reply, claim.value) == losing_sign) return false;
    }
    return true;
  };
  return guarantees(Side::row, claim.row, -1) && guarantees(Side::column, claim.column, 1);
}

}  // namespace oddsmith
