// The simplex method on a full tableau of doubles, for the program of tableau.hpp. A game's matrix is dense
// and so is its basis, which leaves a revised method nothing to save, and makes the exact lengths of all
// edges nearly free: they are summed in the pass that updates the tableau.
//
// Every sum runs down a column in the same order whatever the vector width, so all processors agree.
#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

#include "solver/linear/vectorised.hpp"
#include "solver/lp/float_searches.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t lanes = 8;       // doubles in a cache line, and in the widest vector
constexpr std::size_t block_rows = 4;  // rows that share one pass over the pivot row and the lengths

constexpr std::size_t round_up(std::size_t x, std::size_t step) { return (x + step - 1) / step * step; }

// Subtracts factors[i] times `source` from row i, and sums the squares of each new column in `squares`.
ODDSMITH_VECTORISED("avx512f", "avx2")
void eliminate(double* __restrict entries, std::size_t height, std::size_t width,
               const double* __restrict factors, const double* __restrict source,
               double* __restrict squares) {
  width = width / lanes * lanes;  // it is so already, and now the compiler knows
  std::fill_n(squares, width, 1.0);
  for (std::size_t i = 0; i < height; i += block_rows, entries += block_rows * width) {
    for (std::size_t j = 0; j < width; ++j) {
      const double a = entries[j] -= factors[i] * source[j];
      const double b = entries[width + j] -= factors[i + 1] * source[j];
      const double c = entries[2 * width + j] -= factors[i + 2] * source[j];
      const double d = entries[3 * width + j] -= factors[i + 3] * source[j];
      squares[j] += (a * a + b * b) + (c * c + d * d);
    }
  }
}

class DenseSimplex {
 public:
  explicit DenseSimplex(const FloatMatrix& game);
  DenseSimplex(const DenseSimplex&) = delete;
  DenseSimplex& operator=(const DenseSimplex&) = delete;

  // Each makes one pivot, or returns false when its phase is over.
  bool primal_step();
  bool dual_step();

  Basis basis() const { return basis_from_names(basic_, columns_); }

 private:
  static constexpr double tolerance = 1e-11;
  static constexpr double least_pivot = 1e-9;
  static constexpr double perturbation = 1e-7;
  static constexpr double greatest_entry = 1e6;  // a greater one rarely changes the basis, and costs accuracy

  double* row(std::size_t i) { return entries_ + i * width_; }
  double* costs() { return row(height_); }
  double* squares() { return row(height_ + 1); }
  double* pivot_row() { return row(height_ + 2); }
  void load_column(std::size_t column);
  void pivot(std::size_t leaving, std::size_t entering);

  std::size_t rows_;
  std::size_t columns_;
  std::size_t height_;  // with padding, as is the width
  std::size_t width_;
  std::vector<double> storage_;
  double* entries_;
  std::vector<double> column_;
  std::vector<double> right_;
  std::vector<double> perturbed_;  // another right-hand side, which has no ties to stall on
  std::vector<std::size_t> basic_;
  std::vector<std::size_t> nonbasic_;
};

DenseSimplex::DenseSimplex(const FloatMatrix& game)
    : rows_(game.rows),
      columns_(game.columns),
      height_(round_up(rows_, block_rows)),
      width_(round_up(columns_, lanes)),
      storage_((height_ + 3) * width_ + lanes),
      column_(height_),
      right_(rows_, 1),
      perturbed_(rows_),
      basic_(rows_),
      nonbasic_(columns_) {
  void* start = storage_.data();
  std::size_t space = storage_.size() * sizeof(double);
  entries_ = static_cast<double*>(std::align(lanes * sizeof(double), sizeof(double), start, space));

  std::uint64_t noise = 1;
  for (std::size_t i = 0; i < rows_; ++i) {
    for (std::size_t j = 0; j < columns_; ++j)
      row(i)[j] = std::clamp(game(i, j), -greatest_entry, greatest_entry) + 2;
    noise = noise * 6364136223846793005U + 1442695040888963407U;  // Knuth's MMIX generator
    perturbed_[i] = 1 + perturbation * 0x1p-53 * static_cast<double>(noise >> 11);
  }
  std::fill_n(costs(), columns_, -1.0);
  std::iota(nonbasic_.begin(), nonbasic_.end(), 0);
  std::iota(basic_.begin(), basic_.end(), columns_);
  eliminate(entries_, height_, width_, column_.data(), pivot_row(), squares());
}

// Enters along the steepest edge. Of the rows that block it about as soon, the largest pivot leaves (Harris).
bool DenseSimplex::primal_step() {
  std::size_t entering = columns_;
  double steepest = 0;
  for (std::size_t j = 0; j < columns_; ++j) {
    const double cost = costs()[j];
    const double slope = cost < -tolerance ? cost * cost / squares()[j] : 0;
    if (slope > steepest) std::tie(entering, steepest) = std::pair(j, slope);
  }
  if (entering == columns_) return false;

  load_column(entering);
  double reach = HUGE_VAL;
  for (std::size_t i = 0; i < rows_; ++i) {
    const double room = std::max(perturbed_[i], 0.0) + tolerance;
    reach = std::min(reach, column_[i] > least_pivot ? room / column_[i] : HUGE_VAL);
  }
  std::size_t leaving = rows_;
  double largest = least_pivot;
  for (std::size_t i = 0; i < rows_; ++i) {
    if (perturbed_[i] <= reach * column_[i] && column_[i] > largest) {
      std::tie(leaving, largest) = std::pair(i, column_[i]);
    }
  }
  if (leaving == rows_) return false;
  pivot(leaving, entering);
  return true;
}

// Repairs what the perturbation hid: a basic variable that is negative for the true right-hand side.
bool DenseSimplex::dual_step() {
  const auto leaving = static_cast<std::size_t>(std::ranges::min_element(right_) - right_.begin());
  if (right_[leaving] >= -tolerance) return false;
  std::size_t entering = columns_;
  double reach = HUGE_VAL;
  for (std::size_t j = 0; j < columns_; ++j) {
    if (row(leaving)[j] >= -least_pivot) continue;
    const double step = (std::max(costs()[j], 0.0) + tolerance) / -row(leaving)[j];
    if (step < reach) std::tie(entering, reach) = std::pair(j, step);
  }
  if (entering == columns_) return false;
  load_column(entering);
  pivot(leaving, entering);
  return true;
}

void DenseSimplex::load_column(std::size_t column) {
  for (std::size_t i = 0; i < rows_; ++i) column_[i] = row(i)[column];
}

// The entering column has been loaded.
void DenseSimplex::pivot(std::size_t leaving, std::size_t entering) {
  const double inverse = 1 / column_[leaving];
  for (std::size_t i = 0; i < rows_; ++i) row(i)[entering] = i == leaving ? 1 : 0;
  for (std::size_t j = 0; j < columns_; ++j) pivot_row()[j] = row(leaving)[j] *= inverse;
  column_[leaving] = 0;
  eliminate(entries_, height_, width_, column_.data(), pivot_row(), squares());

  const double cost = std::exchange(costs()[entering], 0);
  for (std::size_t j = 0; j < columns_; ++j) costs()[j] -= cost * pivot_row()[j];
  for (std::vector<double>* side : {&right_, &perturbed_}) {
    const double step = (*side)[leaving] *= inverse;
    for (std::size_t i = 0; i < rows_; ++i) (*side)[i] -= column_[i] * step;
  }
  std::swap(basic_[leaving], nonbasic_[entering]);
}

}  // namespace

Basis dense_guide(const FloatMatrix& game, Monitor monitor) {
  DenseSimplex simplex(game);
  const std::size_t size = game.rows + game.columns;
  for (std::size_t pivots = 0; pivots < 30 * size && simplex.primal_step(); ++pivots) monitor.poll();
  for (std::size_t pivots = 0; pivots < size && simplex.dual_step(); ++pivots) monitor.poll();
  return simplex.basis();
}

}  // namespace oddsmith
