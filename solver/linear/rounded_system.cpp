#include "solver/linear/rounded_system.hpp"

#include <suitesparse/klu.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oddsmith {
namespace {

// A matrix by columns, and an order in which to eliminate them.
struct Ordered {
  std::vector<int> starts;
  std::vector<int> rows;
  std::vector<double> values;
  klu_common common{};
  klu_symbolic* order = nullptr;

  Ordered(SparseEntries<double> entries, std::size_t size) : starts(size + 1) {
    const auto place_of = [](const SparseEntry<double>& entry) { return std::pair(entry.column, entry.row); };
    std::ranges::stable_sort(entries, {}, place_of);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (i == 0 || place_of(entries[i]) != place_of(entries[i - 1])) {
        ++starts[entries[i].column + 1];
        rows.push_back(static_cast<int>(entries[i].row));
        values.push_back(0);
      }
      values.back() += entries[i].value;
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    klu_defaults(&common);
    order = klu_analyze(static_cast<int>(size), starts.data(), rows.data(), &common);
  }
  Ordered(const Ordered&) = delete;
  Ordered& operator=(const Ordered&) = delete;
  ~Ordered() { klu_free_symbolic(&order, &common); }
};

}  // namespace

bool solve_rounded(const SparseEntries<double>& entries, std::vector<double>& b) {
  Ordered matrix(entries, b.size());
  klu_numeric* factors = klu_factor(matrix.starts.data(), matrix.rows.data(), matrix.values.data(),
                                    matrix.order, &matrix.common);
  const bool solved = factors != nullptr && klu_solve(matrix.order, factors, static_cast<int>(b.size()), 1,
                                                      b.data(), &matrix.common) != 0;
  klu_free_numeric(&factors, &matrix.common);
  return solved;
}

Fill foresee_fill(const SparseEntries<double>& entries, std::size_t size) {
  const Ordered matrix(entries, size);
  if (matrix.order == nullptr) return {HUGE_VAL, HUGE_VAL};
  return {matrix.order->est_flops, matrix.order->lnz + matrix.order->unz};
}

}  // namespace oddsmith
