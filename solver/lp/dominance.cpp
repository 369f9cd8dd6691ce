// A mixture strictly dominates a row if and only if the row is no best reply to any column strategy (Pearce,
// 1984). Subtract the row from the others: the value of that game is positive in just this case.
#include "solver/lp/dominance.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <optional>

#include "solver/lp/replies.hpp"
#include "solver/lp/rounded.hpp"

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

// Adds the options with the greatest margins to `chosen`, at most doubling it.
void add_strongest(std::vector<Share> margins, std::vector<std::size_t>& chosen) {
  std::ranges::stable_sort(margins, std::greater{}, &Share::weight);
  margins.resize(std::min(margins.size(), chosen.size()));
  for (const Share& margin : margins) chosen.push_back(margin.option);
}

// The columns where the mixture does no better than the row.
std::vector<Share> columns_against(const Matrix& matrix, std::size_t row,
                                   const std::vector<Rational>& mixture) {
  const Replies replies(matrix, Side::row, mixture);
  std::vector<Share> margins;
  for (std::size_t j = 0; j < matrix.columns; ++j) {
    if (replies.compare(j, matrix(row, j)) <= 0) margins.push_back({j, matrix(row, j) - replies.payoff(j)});
  }
  return margins;
}

// The rows that do better than this one against the column strategy.
std::vector<Share> rows_against(const Matrix& matrix, std::size_t row,
                                const std::vector<Rational>& strategy) {
  const Replies replies(matrix, Side::column, strategy);
  const Rational own = replies.payoff(row);
  std::vector<Share> margins;
  for (std::size_t i = 0; i < matrix.rows; ++i) {
    if (replies.compare(i, own) > 0) margins.push_back({i, replies.payoff(i)});
  }
  return margins;
}

// A few rows and columns usually settle the value's sign, so the game is grown until its answer holds for
// all.
std::optional<Dominated> dominating_mixture(const Matrix& matrix, std::size_t row) {
  std::vector<std::size_t> rows{row == 0 ? 1U : 0U};
  std::vector<std::size_t> columns{0};
  while (true) {
    std::vector<Rational> gains;
    for (const std::size_t i : rows) {
      for (const std::size_t j : columns) gains.push_back(matrix(i, j) - matrix(row, j));
    }
    const Equilibrium part = solve_matrix_game(make_matrix(columns.size(), std::move(gains)));
    if (part.value <= 0) {
      auto better = rows_against(matrix, row, in_full(part.column, columns, matrix.columns));
      if (better.empty()) return std::nullopt;
      add_strongest(std::move(better), rows);
      continue;
    }
    const std::vector<Rational> mixture = in_full(part.row, rows, matrix.rows);
    if (auto holes = columns_against(matrix, row, mixture); !holes.empty()) {
      add_strongest(std::move(holes), columns);
      continue;
    }
    Dominated found{.option = row, .strictly = true};
    for (std::size_t i = 0; i < matrix.rows; ++i) {
      if (!mixture[i].is_zero()) found.by.push_back({i, mixture[i]});
    }
    return found;
  }
}

std::vector<Dominated> dominated_rows(const Matrix& matrix, const std::vector<Rational>& column_strategy,
                                      const Rational& value) {
  const RoundedPayoffs order(matrix);
  const std::vector<bool> best_reply = known_best_replies(matrix, order, column_strategy, value);
  std::vector<std::optional<Dominated>> verdicts(matrix.rows);
  tbb::parallel_for(std::size_t{0}, matrix.rows, [&](std::size_t row) {
    verdicts[row] = dominating_row(matrix, order, row);
    if (!verdicts[row] && !best_reply[row]) verdicts[row] = dominating_mixture(matrix, row);
  });
  std::vector<Dominated> dominated;
  for (auto& verdict : verdicts) {
    if (verdict) dominated.push_back(std::move(*verdict));
  }
  return dominated;
}

}  // namespace

Dominance find_dominance(const Matrix& matrix, const Equilibrium& optimum) {
  return {.rows = dominated_rows(matrix, optimum.column, optimum.value),
          .columns = dominated_rows(exchange_players(matrix), optimum.row, -optimum.value)};
}

}  // namespace oddsmith
