#include "solver/lp/growing_game.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "solver/linear/vectorised.hpp"

namespace oddsmith {
namespace {

template <class Float>
constexpr Float noise = 32 * std::numeric_limits<Float>::epsilon();

// The most negative of candidates 1..count, or 0 if none is below the noise.
template <class Float>
std::size_t most_negative(const Float* candidates, std::size_t stride, std::size_t count) {
  std::size_t found = 0;
  Float least = -noise<Float>;
  for (std::size_t i = 1; i <= count; ++i) {
    if (candidates[i * stride] < least) least = candidates[(found = i) * stride];
  }
  return found;
}

// Harris's ratio test over 1..count: of those whose room runs out first, to within the noise, the one with
// the largest pivot. It is 0 if there is none.
template <class Float>
std::size_t tightest(const Float* rooms, const Float* pivots, Float sign, std::size_t stride,
                     std::size_t count) {
  Float step = std::numeric_limits<Float>::infinity();
  for (std::size_t at = stride; at <= count * stride; at += stride) {
    const Float room = std::max<Float>(rooms[at], 0) + noise<Float>;
    const Float rate = std::max<Float>(sign * pivots[at], noise<Float>);
    step = std::min(step, room / rate);
  }
  std::size_t found = 0;
  Float largest = noise<Float>;
  for (std::size_t i = 1; i <= count; ++i) {
    const Float rate = sign * pivots[i * stride];
    if (rooms[i * stride] <= step * rate && rate > largest) {
      largest = rate;
      found = i;
    }
  }
  return found;
}

// Lines are padded with zeros to whole blocks, so that the inner loops have no remainder.
constexpr std::size_t line_block = 4;
constexpr std::size_t usual_lines = 40;

std::size_t padded_width(std::size_t width) { return (width + line_block - 1) / line_block * line_block; }

template <class Float>
[[gnu::always_inline]] inline void subtract_line(Float* __restrict target, const Float* __restrict source,
                                                 Float factor, std::size_t width) {
  for (std::size_t start = 0; start < width; start += line_block) {
    for (std::size_t c = 0; c < line_block; ++c) target[start + c] -= factor * source[start + c];
  }
}

template <class Float>
[[gnu::always_inline]] inline void pivot_cells_in(std::span<Float> cells, std::size_t stride,
                                                  std::size_t width, Float* source, std::size_t entering) {
  const Float inverse = 1 / std::exchange(source[entering], 1);
  for (std::size_t c = 0; c < width; ++c) source[c] *= inverse;
  for (Float* target = cells.data(); target != cells.data() + cells.size(); target += stride) {
    const Float factor = target[entering];
    if (target == source || factor == 0) continue;
    subtract_line(target, source, factor, width);
    target[entering] = -factor * inverse;
  }
}

ODDSMITH_VECTORISED("avx2")
void pivot_cells(std::span<double> cells, std::size_t stride, std::size_t width, double* source,
                 std::size_t entering) {
  pivot_cells_in(cells, stride, width, source, entering);
}

void pivot_cells(std::span<long double> cells, std::size_t stride, std::size_t width, long double* source,
                 std::size_t entering) {
  pivot_cells_in(cells, stride, width, source, entering);
}

void normalise(std::vector<double>& mix) {
  for (double& weight : mix) weight = weight > noise<double> && weight < 1e100 ? weight : 0;
  const double sum = std::accumulate(mix.begin(), mix.end(), 0.0);
  for (double& weight : mix) weight = sum > 0 ? weight / sum : 1.0 / static_cast<double>(mix.size());
}

}  // namespace

template <class Float>
GrowingGame<Float>::GrowingGame(double least, double most, std::size_t max_columns)
    : least_(least),
      scale_(most > least ? 1 / (most - least_) : 1),
      stride_(padded_width(max_columns + 1)),
      cells_(stride_) {
  cells_.reserve(usual_lines * stride_);
}

template <class Float>
void GrowingGame<Float>::add_row(std::span<const double> payoffs) {
  cells_.resize(cells_.size() + stride_);
  Float* const added = line(basic_.size() + 1);
  added[0] = 1;
  for (std::size_t c = 0; c < free_.size(); ++c) {
    if (!free_[c].is_slack) added[c + 1] = shifted(payoffs[free_[c].index]);
  }
  for (std::size_t r = 0; r < basic_.size(); ++r) {
    if (basic_[r].is_slack) continue;
    subtract_line(added, line(r + 1), shifted(payoffs[basic_[r].index]), padded_width(free_.size() + 1));
  }
  basic_.push_back({true, basic_.size()});
}

template <class Float>
void GrowingGame<Float>::add_column(std::span<const double> payoffs) {
  const std::size_t added = free_.size() + 1;
  line(0)[added] = -1;
  for (std::size_t r = 0; r < basic_.size(); ++r) {
    if (basic_[r].is_slack) line(r + 1)[added] = shifted(payoffs[basic_[r].index]);
  }
  for (std::size_t c = 0; c < free_.size(); ++c) {
    if (!free_[c].is_slack) continue;
    const Float factor = shifted(payoffs[free_[c].index]);
    for (std::size_t r = 0; r <= basic_.size(); ++r) line(r)[added] += factor * line(r)[c + 1];
  }
  free_.push_back({false, free_.size()});
}

template <class Float>
void GrowingGame<Float>::pivot_columns_in() {
  for (std::size_t pivots = 0; pivots < pivot_limit(); ++pivots) {
    const std::size_t entering = most_negative(line(0), 1, free_.size());
    const std::size_t leaving =
        entering == 0 ? 0 : tightest<Float>(line(0), line(0) + entering, 1, stride_, basic_.size());
    if (leaving == 0) return;
    line(leaving)[0] = std::max<Float>(line(leaving)[0], 0);
    pivot(leaving, entering);
  }
}

template <class Float>
void GrowingGame<Float>::pivot_rows_in() {
  for (std::size_t pivots = 0; pivots < pivot_limit(); ++pivots) {
    const std::size_t leaving = most_negative(line(0), stride_, basic_.size());
    const std::size_t entering =
        leaving == 0 ? 0 : tightest<Float>(line(0), line(leaving), -1, 1, free_.size());
    if (entering == 0) return;
    line(0)[entering] = std::max<Float>(line(0)[entering], 0);
    pivot(leaving, entering);
  }
}

template <class Float>
void GrowingGame<Float>::pivot(std::size_t leaving, std::size_t entering) {
  pivot_cells(cells_, stride_, padded_width(free_.size() + 1), line(leaving), entering);
  std::swap(basic_[leaving - 1], free_[entering - 1]);
}

template <class Float>
Mixes GrowingGame<Float>::mixes() const {
  Mixes mixes{std::vector<double>(basic_.size()), std::vector<double>(free_.size())};
  for (std::size_t c = 0; c < free_.size(); ++c) {
    if (free_[c].is_slack) mixes.row[free_[c].index] = static_cast<double>(line(0)[c + 1]);
  }
  for (std::size_t r = 0; r < basic_.size(); ++r) {
    if (!basic_[r].is_slack) mixes.column[basic_[r].index] = static_cast<double>(line(r + 1)[0]);
  }
  normalise(mixes.row);
  normalise(mixes.column);
  return mixes;
}

template class GrowingGame<double>;
template class GrowingGame<long double>;

}  // namespace oddsmith
