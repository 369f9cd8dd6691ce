// A mixture strictly dominates a row if and only if the row is no best reply to any column strategy (Pearce,
// 1984). Subtract the row from the others: the value of that game is positive in just this case.
#include "solver/lp/dominance.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>

#include "solver/lp/replies.hpp"
#include "solver/lp/rounded.hpp"
#include "solver/parallel.hpp"

namespace oddsmith {
namespace {

// One that dominates strictly, if there is one.
std::optional<Dominated> dominating_row(const Matrix& matrix, const RoundedPayoffs& order, std::size_t row) {
  std::optional<Dominated> found;
  for (std::size_t other = 0; other < matrix.rows; ++other) {
    std::size_t better = 0;
    std::size_t j = 0;
    for (; j < matrix.columns && !order.less(matrix.cell(other, j), matrix.cell(row, j)); ++j) {
      better += order.less(matrix.cell(row, j), matrix.cell(other, j)) ? 1 : 0;
    }
    if (better == matrix.columns) return Dominated{row, {{other, 1}}, true};
    if (j == matrix.columns && better > 0 && !found) found = Dominated{row, {{other, 1}}, false};
  }
  return found;
}

// The rows that are best against the optimal column strategy or against a single column.
std::vector<bool> known_best_replies(const Matrix& matrix, const RoundedPayoffs& order,
                                     const std::vector<Rational>& column_strategy, const Rational& value) {
  const Replies replies(matrix, Side::column, column_strategy);
  std::vector<bool> best(matrix.rows);
  for (std::size_t i = 0; i < matrix.rows; ++i) best[i] = replies.compare(i, value) == 0;
  for (std::size_t j = 0; j < matrix.columns; ++j) {
    std::uint32_t greatest = matrix.cell(0, j);
    for (std::size_t i = 1; i < matrix.rows; ++i) {
      if (order.less(greatest, matrix.cell(i, j))) greatest = matrix.cell(i, j);
    }
    for (std::size_t i = 0; i < matrix.rows; ++i) {
      if (!order.less(matrix.cell(i, j), greatest)) best[i] = true;
    }
  }
  return best;
}

std::vector<Rational> in_full(const std::vector<Rational>& weights, const std::vector<std::size_t>& options,
                              std::size_t size) {
  std::vector<Rational> strategy(size);
  for (std::size_t i = 0; i < options.size(); ++i) strategy[options[i]] = weights[i];
  return strategy;
}

// What the strategy gives against each reply, in doubles.
std::vector<double> rough_payoffs(const Matrix& matrix, const RoundedPayoffs& rounded, Side side,
                                  const std::vector<Rational>& strategy) {
  std::vector<double> payoffs(side == Side::row ? matrix.columns : matrix.rows);
  for (std::size_t option = 0; option < strategy.size(); ++option) {
    if (strategy[option].is_zero()) continue;
    const double weight = to_double(strategy[option]);
    for (std::size_t reply = 0; reply < payoffs.size(); ++reply) {
      payoffs[reply] += weight * rounded.nearest(side == Side::row ? matrix.cell(option, reply)
                                                                   : matrix.cell(reply, option));
    }
  }
  return payoffs;
}

// Adds to `chosen` some options that refute a claim, at most doubling it; false if none does. Their rough
// `strength` only says which to try first.
bool add_refutations(std::vector<double> strength, const std::function<bool(std::size_t)>& refutes,
                     std::vector<std::size_t>& chosen) {
  std::ranges::replace_if(
      strength, [](double x) { return std::isnan(x); }, 0);
  std::vector<std::size_t> options(strength.size());
  std::iota(options.begin(), options.end(), 0);
  const std::size_t known = chosen.size();
  std::ranges::partial_sort(options, options.begin() + std::ssize(chosen), std::greater{},
                            [&](std::size_t option) { return std::pair(strength[option], option); });
  for (std::size_t i = 0; i < options.size() && (i < known || chosen.size() == known); ++i) {
    if (refutes(options[i])) chosen.push_back(options[i]);
  }
  return chosen.size() > known;
}

// Adds columns in which the mixture does no better than the row.
bool add_columns_against(const Matrix& matrix, const RoundedPayoffs& rounded, std::size_t row,
                         const std::vector<Rational>& mixture, std::vector<std::size_t>& columns) {
  const Replies replies(matrix, Side::row, mixture);
  std::vector<double> shortfall = rough_payoffs(matrix, rounded, Side::row, mixture);
  for (std::size_t j = 0; j < matrix.columns; ++j)
    shortfall[j] = rounded.nearest(matrix.cell(row, j)) - shortfall[j];
  return add_refutations(
      std::move(shortfall), [&](std::size_t j) { return replies.compare(j, matrix(row, j)) <= 0; }, columns);
}

// Adds rows that do better than this one against the column strategy.
bool add_rows_against(const Matrix& matrix, const RoundedPayoffs& rounded, std::size_t row,
                      const std::vector<Rational>& strategy, std::vector<std::size_t>& rows) {
  const Replies replies(matrix, Side::column, strategy);
  const Rational own = replies.payoff(row);
  return add_refutations(
      rough_payoffs(matrix, rounded, Side::column, strategy),
      [&](std::size_t i) { return replies.compare(i, own) > 0; }, rows);
}

// A few rows and columns usually settle the value's sign, so the game is grown until its answer holds for
// all.
std::optional<Dominated> dominating_mixture(const Matrix& matrix, const RoundedPayoffs& rounded,
                                            std::size_t row, Monitor monitor) {
  std::vector<std::size_t> rows{row == 0 ? 1U : 0U};
  std::vector<std::size_t> columns{0};
  while (true) {
    std::vector<Rational> gains;
    for (const std::size_t i : rows) {
      for (const std::size_t j : columns) gains.push_back(matrix(i, j) - matrix(row, j));
    }
    const Equilibrium part =
        solve_matrix_game(make_matrix(columns.size(), std::move(gains)), Guide::automatic, monitor);
    if (part.value <= 0) {
      if (add_rows_against(matrix, rounded, row, in_full(part.column, columns, matrix.columns), rows))
        continue;
      return std::nullopt;
    }
    const std::vector<Rational> mixture = in_full(part.row, rows, matrix.rows);
    if (add_columns_against(matrix, rounded, row, mixture, columns)) continue;
    Dominated found{.option = row, .strictly = true};
    for (std::size_t i = 0; i < matrix.rows; ++i) {
      if (!mixture[i].is_zero()) found.by.push_back({i, mixture[i]});
    }
    return found;
  }
}

std::vector<Dominated> dominated_rows(const Matrix& matrix, const std::vector<Rational>& column_strategy,
                                      const Rational& value, Monitor monitor) {
  const RoundedPayoffs order(matrix);
  const std::vector<bool> best_reply = known_best_replies(matrix, order, column_strategy, value);
  // A best reply to a strategy that plays every column is not even weakly dominated.
  std::vector<bool> undominated(matrix.rows);
  if (std::ranges::count(column_strategy, 0) == 0) {
    const Replies replies(matrix, Side::column, column_strategy);
    for (std::size_t row = 0; row < matrix.rows; ++row) undominated[row] = replies.compare(row, value) == 0;
  }
  std::vector<std::optional<Dominated>> findings(matrix.rows);
  const auto examine = [&](std::size_t row, std::size_t /*thread*/) {
    monitor.poll();
    if (undominated[row]) return;
    findings[row] = dominating_row(matrix, order, row);
    if (!findings[row] && !best_reply[row]) findings[row] = dominating_mixture(matrix, order, row, monitor);
  };
  in_parallel(matrix.rows, examine, matrix.rows * matrix.columns > 100);
  std::vector<Dominated> dominated;
  for (auto& finding : findings) {
    if (finding) dominated.push_back(std::move(*finding));
  }
  return dominated;
}

}  // namespace

Dominance find_dominance(const Matrix& matrix, const Equilibrium& optimum, Monitor monitor) {
  return {.rows = dominated_rows(matrix, optimum.column, optimum.value, monitor),
          .columns = dominated_rows(exchange_players(matrix), optimum.row, -optimum.value, monitor)};
}

}  // namespace oddsmith
