// Add a small bonus e to every payoff of row i. A mix x then guarantees what it did before, plus e x_i. So if
// an optimal mix of the new game is optimal in the old one too, no optimal mix of the old one plays i more
// often; and for a small enough bonus, every one is. A negative bonus finds the least in the same way.
#include "models/matrix/ranges.hpp"

#include <algorithm>
#include <map>

#include "solver/linear/dense_system.hpp"
#include "solver/lp/replies.hpp"

namespace oddsmith::matrix {
namespace {

// The rows that an optimal mix can use: those that get the value against the column player's.
std::vector<std::size_t> usable_rows(const Matrix& payoffs, const Equilibrium& optimum) {
  const Replies replies(payoffs, Side::column, optimum.column);
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < payoffs.rows; ++row) {
    if (replies.compare(row, optimum.value) == 0) rows.push_back(row);
  }
  return rows;
}

Matrix only_rows(const Matrix& payoffs, const std::vector<std::size_t>& rows) {
  std::vector<Rational> values;
  for (const std::size_t row : rows) {
    for (std::size_t column = 0; column < payoffs.columns; ++column) values.push_back(payoffs(row, column));
  }
  return make_matrix(payoffs.columns, std::move(values));
}

// Every optimal mix sums to 1, and gets just the value in the columns that the opponent plays. These
// equations leave some weights free and make the others follow. A weight that follows none is fixed, and
// weights that follow them in the same proportions have their extremes at the same mixes: so this gives one
// row for each set of proportions.
std::vector<std::size_t> rows_that_vary(const Matrix& game, const std::vector<Rational>& opponent,
                                        Monitor monitor) {
  std::vector<Integer> equations(game.rows, 1);
  for (std::size_t column = 0; column < game.columns; ++column) {
    if (opponent[column].is_zero()) continue;
    std::vector<Rational> entries;
    for (std::size_t row = 0; row < game.rows; ++row) entries.push_back(game(row, column));
    for (Integer& entry : over_one_denominator(entries).numerators) equations.push_back(std::move(entry));
  }
  const std::vector<Integer> form = echelon_form(equations, game.rows, monitor).numerators;

  std::map<std::map<std::size_t, Rational>, std::size_t> by_proportions;
  std::size_t equation = 0;  // where it starts in `form`
  for (std::size_t row = 0; row < game.rows; ++row) {
    std::map<std::size_t, Rational> follows;
    if (equation == form.size() || form[equation + row].is_zero()) {
      follows[row] = 1;
    } else {
      for (std::size_t free = row + 1; free < game.rows; ++free) {
        if (!form[equation + free].is_zero()) follows[free] = Rational(form[equation + free]);
      }
      equation += game.rows;
    }
    if (follows.empty()) continue;
    const Rational unit = follows.begin()->second;
    for (auto& [free, rate] : follows) rate /= unit;
    by_proportions.try_emplace(std::move(follows), row);
  }
  std::vector<std::size_t> rows;
  for (const auto& [proportions, row] : by_proportions) rows.push_back(row);
  return rows;
}

class ExtremeMixes {
 public:
  ExtremeMixes(const Matrix& game, const Rational& value, Monitor monitor)
      : game_(game), value_(value), monitor_(monitor) {
    for (const Rational& payoff : game.values) spread_ = std::max<Rational>(spread_, abs(payoff - value));
    if (spread_.is_zero()) spread_ = 1;
  }

  // The optimal mix that plays this row most, or with a sign of -1 least.
  std::vector<Rational> find(std::size_t row, int sign) {
    for (;; share_ *= share_) {
      Matrix tilted = game_;
      for (std::size_t column = 0; column < game_.columns; ++column)
        tilted.values[tilted.cell(row, column)] += sign * share_ * spread_;
      std::vector<Rational> mix = solve_matrix_game(tilted, Guide::automatic, monitor_).row;
      if (is_optimal(mix)) return mix;
      monitor_.poll();
    }
  }

 private:
  bool is_optimal(const std::vector<Rational>& mix) const {
    const Replies replies(game_, Side::row, mix);
    for (std::size_t column = 0; column < game_.columns; ++column) {
      if (replies.compare(column, value_) < 0) return false;
    }
    return true;
  }

  const Matrix& game_;  // each cell has a value of its own
  const Rational& value_;
  Monitor monitor_;
  Rational spread_ = 0;
  Rational share_ = ratio(1, 256);  // of the spread, as the bonus
};

std::vector<Range> ranges_of_one_mix(const std::vector<Rational>& mix) {
  std::vector<Range> ranges;
  ranges.reserve(mix.size());
  for (const Rational& weight : mix) ranges.push_back({weight, weight});
  return ranges;
}

std::optional<std::vector<Range>> row_ranges(const Matrix& payoffs, const Equilibrium& optimum,
                                             Monitor monitor) {
  const std::vector<std::size_t> rows = usable_rows(payoffs, optimum);
  const Matrix game = only_rows(payoffs, rows);
  const std::vector<std::size_t> varying = rows_that_vary(game, optimum.column, monitor);
  if (2 * varying.size() * game.cells.size() > max_range_work) return std::nullopt;

  std::vector<Range> ranges = ranges_of_one_mix(optimum.row);
  ExtremeMixes extremes(game, optimum.value, monitor);
  for (const std::size_t row : varying) {
    for (const int sign : {1, -1}) {
      monitor.poll();
      const std::vector<Rational> mix = extremes.find(row, sign);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        Range& range = ranges[rows[i]];
        range = {std::min(range.least, mix[i]), std::max(range.most, mix[i])};
      }
    }
  }
  return ranges;
}

}  // namespace

std::optional<Ranges> find_ranges(const Matrix& payoffs, const Equilibrium& optimum, Uniqueness unique,
                                  Monitor monitor) {
  auto row = unique.row ? ranges_of_one_mix(optimum.row) : row_ranges(payoffs, optimum, monitor);
  if (!row) return std::nullopt;
  auto column = unique.column ? ranges_of_one_mix(optimum.column)
                              : row_ranges(exchange_players(payoffs),
                                           {-optimum.value, optimum.column, optimum.row}, monitor);
  if (!column) return std::nullopt;
  return Ranges{std::move(*row), std::move(*column)};
}

}  // namespace oddsmith::matrix
