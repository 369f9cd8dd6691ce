#include "solver/lp/rounded.hpp"

#include <algorithm>
#include <cmath>

#include "solver/lp/wide_float.hpp"

namespace oddsmith {
namespace {

template <class Cell, class Worse>
SafestOption safest(std::size_t options, std::size_t replies, Cell cell, Worse worse) {
  SafestOption best;
  for (std::size_t option = 0; option < options; ++option) {
    std::uint32_t worst = cell(option, 0);
    bool is_better = option == 0 || worse(best.payoff, worst);
    for (std::size_t reply = 1; reply < replies && is_better; ++reply) {
      if (!worse(cell(option, reply), worst)) continue;
      worst = cell(option, reply);
      is_better = option == 0 || worse(best.payoff, worst);
    }
    if (is_better) best = {option, worst};
  }
  return best;
}

// a - b, without the gcd that the exact fraction would take.
WideFloat difference(const Rational& a, const Rational& b) {
  const WideFloat top(numerator(a) * denominator(b) - numerator(b) * denominator(a));
  return top / WideFloat(denominator(a)) / WideFloat(denominator(b));
}

}  // namespace

RoundedPayoffs::RoundedPayoffs(const Matrix& matrix) : matrix_(matrix) {
  nearest_.reserve(matrix.values.size());
  for (const Rational& value : matrix.values) nearest_.push_back(to_double(value));
}

SafestOption RoundedPayoffs::safest_row() const {
  return safest(
      matrix_.rows, matrix_.columns, [&](std::size_t i, std::size_t j) { return matrix_.cell(i, j); },
      [&](std::uint32_t a, std::uint32_t b) { return less(a, b); });
}

SafestOption RoundedPayoffs::safest_column() const {
  return safest(
      matrix_.columns, matrix_.rows, [&](std::size_t j, std::size_t i) { return matrix_.cell(i, j); },
      [&](std::uint32_t a, std::uint32_t b) { return less(b, a); });
}

// The scale is that of the bounds on the value, so that one huge payoff does not flatten all the others.
FloatMatrix RoundedPayoffs::normalised() const {
  const std::uint32_t lower = safest_row().payoff;
  const std::uint32_t upper = safest_column().payoff;
  const double scale = std::max(-nearest_[lower], nearest_[upper]);

  // Zeros are worth keeping, so the payoffs are shifted only if doubles would lose their size or differences.
  constexpr double least_spread = 1e-3;
  constexpr double greatest_entry = 1e30;
  const bool shift = !std::isnormal(scale) || nearest_[upper] - nearest_[lower] < least_spread * scale;
  const Rational& origin = matrix_.values[lower];
  const WideFloat range = difference(matrix_.values[upper], origin);
  std::vector<double> values(nearest_.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double value =
        shift ? (difference(matrix_.values[i], origin) / range).narrow() : nearest_[i] / scale;
    values[i] = std::clamp(value, -greatest_entry, greatest_entry);
  }

  FloatMatrix result{matrix_.rows, matrix_.columns, std::vector<double>(matrix_.cells.size())};
  std::ranges::transform(matrix_.cells, result.entries.begin(), [&](std::uint32_t i) { return values[i]; });
  return result;
}

}  // namespace oddsmith
