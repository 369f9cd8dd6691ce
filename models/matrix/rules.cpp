#include "models/matrix/rules.hpp"

#include <algorithm>

#include "solver/error.hpp"

namespace oddsmith::matrix {

void require_size(std::size_t rows, std::size_t columns, const Message& source) {
  if (std::max(rows, columns) <= max_options && rows * columns <= max_cells) return;
  throw LimitError(message("{}: the game is past the limit of {} cells and {} options a player", source,
                           max_cells, max_options),
                   {"leave out repeated or dominated options"});
}

std::vector<std::string> numbered_options(std::size_t count, std::size_t first) {
  std::vector<std::string> names(count);
  for (std::size_t i = 0; i < count; ++i) names[i] = std::to_string(first + i);
  return names;
}

Rules contest(std::vector<std::string> options, const std::function<bool(std::size_t, std::size_t)>& beats) {
  enum Result : std::uint32_t { draw, win, loss };
  const std::size_t size = options.size();
  Matrix payoffs{size, size, {0, 1, -1}, std::vector<std::uint32_t>(size * size, draw)};
  for (std::size_t x = 0; x < size; ++x) {
    for (std::size_t y = 0; y < size; ++y) {
      if (!beats(x, y)) continue;
      payoffs.cells[x * size + y] = win;
      payoffs.cells[y * size + x] = loss;
    }
  }
  return {options, std::move(options), std::move(payoffs)};
}

bool is_symmetric_game(const Matrix& payoffs) {
  if (payoffs.rows != payoffs.columns) return false;
  std::vector<Rational> negated = payoffs.values;
  for (Rational& value : negated) value.backend().negate();
  for (std::size_t i = 0; i < payoffs.rows; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      if (payoffs(i, j) != negated[payoffs.cell(j, i)]) return false;
    }
  }
  return true;
}

}  // namespace oddsmith::matrix
