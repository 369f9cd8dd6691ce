// Guesses at the optimal basis, from the cheapest to the dearest, until one passes the certificate: a saddle
// point, the guides in doubles, the simplex method at rising precision, and the same in exact arithmetic.
#include "solver/lp/matrix_game.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "solver/lp/float_searches.hpp"
#include "solver/lp/fractions.hpp"
#include "solver/lp/replies.hpp"
#include "solver/lp/simplex.hpp"

namespace oddsmith {
namespace {

std::optional<Equilibrium> saddle_point(const Matrix& matrix, const RoundedPayoffs& payoffs) {
  const SafestOption row = payoffs.safest_row();
  const SafestOption column = payoffs.safest_column();
  if (payoffs.less(row.payoff, column.payoff)) return std::nullopt;
  Equilibrium pure{matrix.values[row.payoff], std::vector<Rational>(matrix.rows),
                   std::vector<Rational>(matrix.columns)};
  pure.row[row.option] = pure.column[column.option] = 1;
  return pure;
}

// Where all options are alike, every row has the same sum and so has every column.
std::optional<Equilibrium> uniform_play(const Matrix& matrix, const FloatMatrix& game) {
  std::vector<double> row_sums(game.rows);
  std::vector<double> column_sums(game.columns);
  for (std::size_t i = 0; i < game.rows; ++i) {
    for (std::size_t j = 0; j < game.columns; ++j) {
      row_sums[i] += game(i, j);
      column_sums[j] += game(i, j);
    }
  }
  const auto look_equal = [](const std::vector<double>& sums) {
    return std::ranges::max(sums) - std::ranges::min(sums) < 1e-9;
  };
  if (!look_equal(row_sums) || !look_equal(column_sums)) return std::nullopt;
  Equilibrium uniform{0, std::vector(game.rows, ratio(1, game.rows)),
                      std::vector(game.columns, ratio(1, game.columns))};
  uniform.value = Replies(matrix, Side::row, uniform.row).payoff(0);
  if (!is_equilibrium(matrix, uniform)) return std::nullopt;
  return uniform;
}

// GLPK skips zeros and scales each row and column, which the dense guide does not.
bool suits_glpk(const FloatMatrix& game) {
  constexpr std::size_t sparse = 100;  // cells for each that is not zero
  constexpr double badly_scaled = 1e-9;
  const auto count_below = [&](double bound) {
    return static_cast<std::size_t>(
        std::ranges::count_if(game.entries, [&](double x) { return x != 0 && std::abs(x) < bound; }));
  };
  const std::size_t nonzero = count_below(HUGE_VAL);
  return sparse * nonzero < game.entries.size() || 4 * count_below(badly_scaled) > nonzero;
}

std::vector<Basis (*)(const FloatMatrix&, Monitor)> guides_in_turn(const FloatMatrix& game, Guide guide) {
  if (guide == Guide::glpk) return {glpk_guide};
  if (guide == Guide::automatic && suits_glpk(game)) return {glpk_guide, dense_guide};
  return {dense_guide, glpk_guide};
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
  Guesses(const Matrix& matrix, Monitor monitor) : matrix_(matrix), monitor_(monitor) {}

  const Basis& last() const { return last_; }

  std::optional<Equilibrium> test(Basis basis) {
    if (basis.rows.empty() || basis == last_) return std::nullopt;
    last_ = std::move(basis);
    return certify(matrix_, last_, monitor_);
  }

 private:
  const Matrix& matrix_;
  Monitor monitor_;
  Basis last_;
};

}  // namespace

Equilibrium solve_matrix_game(const Matrix& matrix, Guide guide, Monitor monitor) {
  if (matrix.rows == 0 || matrix.columns == 0 || matrix.cells.size() != matrix.rows * matrix.columns) {
    throw std::invalid_argument("a matrix game needs a row, a column, and a payoff in every cell");
  }
  const RoundedPayoffs payoffs(matrix);
  if (auto pure = saddle_point(matrix, payoffs); pure && is_equilibrium(matrix, *pure))
    return std::move(*pure);

  // With long payoffs a wrong guess costs far more than a precise search, so doubles are not worth a try.
  constexpr std::size_t long_payoff_bits = 8192;
  const std::size_t payoff_bits = longest_payoff_bits(matrix);
  Guesses guesses(matrix, monitor);
  if (guide != Guide::automatic || payoff_bits < long_payoff_bits) {
    const FloatMatrix game = payoffs.normalised();
    if (auto uniform = guide == Guide::automatic ? uniform_play(matrix, game) : std::nullopt) return *uniform;
    for (const auto search : guides_in_turn(game, guide)) {
      if (auto found = guesses.test(search(game, monitor))) return std::move(*found);
    }
  }

  // Rounding pays only while it keeps the numbers shorter than the exact ones.
  const std::size_t exact_bits = payoff_bits * std::min(matrix.rows, matrix.columns);
  for (std::size_t bits = payoff_bits < long_payoff_bits ? 192 : 768; bits < exact_bits; bits *= 4) {
    require_room(matrix.cells.size(), bits);
    auto found = guesses.test(simplex(Tableau::rounded(matrix, bits), guesses.last(), monitor));
    if (found) return std::move(*found);
  }
  require_room(matrix.cells.size(), exact_bits);
  if (auto found = guesses.test(simplex(Tableau::exact(matrix), guesses.last(), monitor)))
    return std::move(*found);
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
