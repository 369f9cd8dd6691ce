// The simplex method on a condensed tableau. With the payoffs moved into 1..2, the column player maximises
// the sum of y subject to Ay <= 1, and the row player's weights are the prices of the constraints.
#include "solver/dp/small_game.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace oddsmith {
namespace {

template <class Float>
class Tableau {
 public:
  Tableau(std::span<const double> payoffs, std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), cells_((rows + 1) * (columns + 1), 1), labels_(rows + columns) {
    const auto [least, most] = std::ranges::minmax(payoffs);
    const Float scale = most > least ? 1 / (Float{most} - least) : 0;
    for (std::size_t r = 0; r < rows; ++r) {
      for (std::size_t c = 0; c < columns; ++c)
        row(r)[c] += (payoffs[r * columns + c] - Float{least}) * scale;
    }
    std::fill_n(row(rows), columns, -1);
    row(rows)[columns] = 0;
    std::iota(labels_.begin(), labels_.end(), 0);
  }

  Mixes solve() && {
    for (std::size_t pivots = 0; pivots < 10 * (rows_ + columns_); ++pivots) {
      const Float* prices = row(rows_);
      const std::size_t entering = std::min_element(prices, prices + columns_) - prices;
      if (prices[entering] >= -noise) break;
      const std::size_t leaving = leaving_row(entering);
      if (leaving == rows_) break;
      pivot(leaving, entering);
    }
    Mixes mixes{std::vector<double>(rows_), std::vector<double>(columns_)};
    for (std::size_t c = 0; c < columns_; ++c) {
      if (labels_[c] >= columns_) mixes.row[labels_[c] - columns_] = static_cast<double>(row(rows_)[c]);
    }
    for (std::size_t r = 0; r < rows_; ++r) {
      const std::size_t label = labels_[columns_ + r];
      if (label < columns_) mixes.column[label] = static_cast<double>(row(r)[columns_]);
    }
    normalise(mixes.row);
    normalise(mixes.column);
    return mixes;
  }

 private:
  static constexpr Float noise = 16 * std::numeric_limits<Float>::epsilon();

  Float* row(std::size_t r) { return cells_.data() + r * (columns_ + 1); }

  // Harris's test: of the rows that are tightest to within the noise, the one with the largest pivot.
  std::size_t leaving_row(std::size_t entering) {
    Float step = std::numeric_limits<Float>::infinity();
    for (std::size_t r = 0; r < rows_; ++r) {
      const Float slack = std::max<Float>(row(r)[columns_], 0) + noise;
      if (row(r)[entering] > noise && slack < step * row(r)[entering]) step = slack / row(r)[entering];
    }
    std::size_t leaving = rows_;
    Float largest = noise;
    for (std::size_t r = 0; r < rows_; ++r) {
      if (row(r)[entering] > largest && row(r)[columns_] <= step * row(r)[entering]) {
        largest = row(r)[entering];
        leaving = r;
      }
    }
    return leaving;
  }

  void pivot(std::size_t leaving, std::size_t entering) {
    Float* const source = row(leaving);
    source[columns_] = std::max<Float>(source[columns_], 0);
    const Float inverse = 1 / std::exchange(source[entering], 1);
    for (std::size_t c = 0; c <= columns_; ++c) source[c] *= inverse;
    for (std::size_t r = 0; r <= rows_; ++r) {
      Float* const target = row(r);
      if (r == leaving || target[entering] == 0) continue;
      const Float factor = std::exchange(target[entering], 0);
      for (std::size_t c = 0; c <= columns_; ++c) target[c] -= factor * source[c];
    }
    std::swap(labels_[entering], labels_[columns_ + leaving]);
  }

  static void normalise(std::vector<double>& mix) {
    for (double& weight : mix) weight = weight > 0 && weight < 1e100 ? weight : 0;
    const double sum = std::accumulate(mix.begin(), mix.end(), 0.0);
    for (double& weight : mix) weight = sum > 0 ? weight / sum : 1.0 / static_cast<double>(mix.size());
  }

  std::size_t rows_;
  std::size_t columns_;
  std::vector<Float> cells_;         // the constraints and then the prices, each with its right-hand side
  std::vector<std::size_t> labels_;  // the variables of the columns, then of the rows; slacks count last
};

}  // namespace

template <class Float>
Mixes guess_strategies(std::span<const double> payoffs, std::size_t rows, std::size_t columns) {
  return Tableau<Float>(payoffs, rows, columns).solve();
}

template Mixes guess_strategies<double>(std::span<const double>, std::size_t, std::size_t);
template Mixes guess_strategies<long double>(std::span<const double>, std::size_t, std::size_t);

}  // namespace oddsmith
