#include "solver/linear/rounded_system.hpp"

#include <suitesparse/klu.h>

#include <algorithm>
#include <numeric>
#include <tuple>

namespace oddsmith {

bool solve_rounded(const SparseEntries<double>& entries, std::vector<double>& b) {
  SparseEntries<double> by_column = entries;
  const auto place_of = [](const SparseEntry<double>& entry) { return std::pair(entry.column, entry.row); };
  std::ranges::stable_sort(by_column, {}, place_of);
  std::vector<int> starts(b.size() + 1);
  std::vector<int> rows;
  std::vector<double> values;
  for (std::size_t i = 0; i < by_column.size(); ++i) {
    if (i == 0 || place_of(by_column[i]) != place_of(by_column[i - 1])) {
      ++starts[by_column[i].column + 1];
      rows.push_back(static_cast<int>(by_column[i].row));
      values.push_back(0);
    }
    values.back() += by_column[i].value;
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());

  const auto size = static_cast<int>(b.size());
  klu_common common;
  klu_defaults(&common);
  klu_symbolic* order = klu_analyze(size, starts.data(), rows.data(), &common);
  klu_numeric* factors = klu_factor(starts.data(), rows.data(), values.data(), order, &common);
  const bool solved = factors != nullptr && klu_solve(order, factors, size, 1, b.data(), &common) != 0;
  klu_free_numeric(&factors, &common);
  klu_free_symbolic(&order, &common);
  return solved;
}

}  // namespace oddsmith
