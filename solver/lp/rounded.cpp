#include "solver/lp/rounded.hpp"

#include <algorithm>
#include <cmath>

namespace oddsmith {

RoundedPayoffs::RoundedPayoffs(const Matrix& matrix) : matrix_(matrix) {
  nearest_.reserve(matrix.values.size());
  for (const Rational& value : matrix.values) nearest_.push_back(to_double(value));
}

FloatMatrix RoundedPayoffs::normalised() const {
  const auto [least, greatest] =
      std::ranges::minmax(matrix_.cells, [&](std::uint32_t a, std::uint32_t b) { return less(a, b); });
  double scale = std::max(-nearest_[least], nearest_[greatest]);
  std::vector<double> values = nearest_;

  // Zeros are worth keeping, so the payoffs are shifted only if doubles would lose their size or differences.
  constexpr double least_spread = 1e-3;
  if (!std::isnormal(scale) || nearest_[greatest] - nearest_[least] < least_spread * scale) {
    const Rational& origin = matrix_.values[least];
    const Rational range = matrix_.values[greatest] - origin;
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = to_double((matrix_.values[i] - origin) / range);
    scale = 1;
  }
  for (double& value : values) value /= scale;

  FloatMatrix result{matrix_.rows, matrix_.columns, std::vector<double>(matrix_.cells.size())};
  std::ranges::transform(matrix_.cells, result.entries.begin(), [&](std::uint32_t i) { return values[i]; });
  return result;
}

}  // namespace oddsmith
