#include "solver/linear/sparse_lu.hpp"

#include <map>
#include <queue>

#include "solver/game/budget.hpp"
#include "solver/linear/residue.hpp"

namespace oddsmith {
namespace {

constexpr std::size_t map_node_bytes = 128;

// Of a product that is added to an entry, in a vector or, with this much more, in a map.
constexpr double map_work = 90;
double update_work(Residue /*x*/) { return 3; }
double update_work(const Rational& x) { return 2 * gcd_work(word_length(x), 2); }

std::size_t entry_bytes(Residue /*x*/) { return map_node_bytes; }
std::size_t entry_bytes(const Rational& x) {
  return map_node_bytes + sizeof(mp_limb_t) * (mpz_size(mpq_numref(raw(x))) + mpz_size(mpq_denref(raw(x))));
}

}  // namespace

// The rows, or the columns, not yet eliminated, by how many entries they have.
class LineCounts {
 public:
  explicit LineCounts(std::size_t size) : counts_(size) {}

  std::uint32_t& operator[](std::uint32_t line) { return counts_[line]; }

  // Called once a line's count has changed.
  void requeue(std::uint32_t line) { queue_.emplace(counts_[line], line); }
  void remove(std::uint32_t line) { counts_[line] = UINT32_MAX; }

  std::uint32_t shortest() {
    while (queue_.top().first != counts_[queue_.top().second]) queue_.pop();
    return queue_.top().second;
  }

 private:
  using Candidate = std::pair<std::uint32_t, std::uint32_t>;

  std::vector<std::uint32_t> counts_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
};

struct PivotChoice {
  std::size_t updates = SIZE_MAX;
  bool off_diagonal = true;  // a pivot on the diagonal keeps a symmetric pattern symmetric
  std::uint32_t row = 0;
  std::uint32_t column = 0;

  bool operator<(const PivotChoice& other) const {
    return std::pair(updates, off_diagonal) < std::pair(other.updates, other.off_diagonal);
  }
};

// What is left to eliminate.
template <class Number>
class SparseLu<Number>::Submatrix {
 public:
  Submatrix(std::size_t size, const SparseEntries<Number>& entries, const Limits& limits)
      : rows_(size), columns_(size), row_counts_(size), column_counts_(size), budget_(limits) {
    for (const auto& [row, column, value] : entries) add(row, column, value, rows_[row].end());
    for (std::uint32_t line = 0; line < size; ++line) {
      row_counts_.requeue(line);
      column_counts_.requeue(line);
    }
  }

  // The best entry of the shortest row and the shortest column; nothing if one of them is empty.
  std::optional<PivotChoice> choose() {
    const std::uint32_t row = row_counts_.shortest();
    const std::uint32_t column = column_counts_.shortest();
    if (row_counts_[row] == 0 || column_counts_[column] == 0) return std::nullopt;
    PivotChoice best;
    const auto consider = [&](std::uint32_t i, std::uint32_t j) {
      best = std::min(best, {std::size_t{row_counts_[i] - 1} * (column_counts_[j] - 1), i != j, i, j});
    };
    for (const auto& entry : rows_[row]) consider(row, entry.first);
    std::erase_if(columns_[column], [&](std::uint32_t i) { return !rows_[i].contains(column); });
    for (const std::uint32_t i : columns_[column]) consider(i, column);
    return best;
  }

  Pivot eliminate(std::uint32_t row, std::uint32_t column) {
    Row source = std::exchange(rows_[row], {});
    Pivot pivot{row, column, Number(1) / source.extract(column).mapped()};
    for (const auto& [j, value] : source) {
      pivot.upper.emplace_back(j, value * pivot.inverse);
      --column_counts_[j];
    }
    for (const std::uint32_t i : std::exchange(columns_[column], {})) {
      auto entry = rows_[i].extract(column);
      if (entry.empty()) continue;
      --row_counts_[i];
      Number factor{};
      factor -= entry.mapped();
      auto hint = rows_[i].begin();
      for (const auto& [j, value] : pivot.upper) hint = add(i, j, factor * value, hint);
      pivot.lower.emplace_back(i, std::move(entry.mapped()));
      row_counts_.requeue(i);
    }
    for (const auto& entry : pivot.upper) column_counts_.requeue(entry.first);
    row_counts_.remove(row);
    column_counts_.remove(column);
    return pivot;
  }

 private:
  using Row = std::map<std::uint32_t, Number>;

  // Returns the entry that follows. In a filled row that is the next to change, and so a hint that saves a
  // search.
  typename Row::iterator add(std::uint32_t i, std::uint32_t j, const Number& value,
                             typename Row::iterator hint) {
    Row& row = rows_[i];
    const auto at = hint != row.end() && hint->first == j ? hint : row.try_emplace(hint, j);
    if (row.size() > row_counts_[i]) {
      columns_[j].push_back(i);
      ++row_counts_[i];
      ++column_counts_[j];
    } else {
      budget_.release(entry_bytes(at->second));
    }
    at->second += value;
    if (at->second.is_zero()) {
      --row_counts_[i];
      --column_counts_[j];
      return row.erase(at);
    }
    budget_.hold(entry_bytes(at->second));
    return std::next(at);
  }

  std::vector<Row> rows_;
  std::vector<std::vector<std::uint32_t>> columns_;  // the rows with an entry there, and some that had one
  LineCounts row_counts_;
  LineCounts column_counts_;
  Budget budget_;
};

template <class Number>
auto SparseLu<Number>::factor(std::size_t size, const SparseEntries<Number>& entries, const Limits& limits,
                              Monitor monitor, std::size_t max_updates) -> std::optional<SparseLu> {
  Submatrix rest(size, entries, limits);
  SparseLu factors;
  factors.pivots_.reserve(size);
  while (factors.pivots_.size() < size) {
    monitor.poll();
    const std::optional<PivotChoice> choice = rest.choose();
    if (!choice || choice->updates > max_updates) return std::nullopt;
    // Later pivots cost more, until the rest is dense.
    monitor.guess(static_cast<double>(choice->updates * (size - factors.pivots_.size())) * map_work / 3);
    const Pivot& pivot = factors.pivots_.emplace_back(rest.eliminate(choice->row, choice->column));
    monitor.spend(static_cast<double>(choice->updates + 10) * (map_work + update_work(pivot.inverse)));
  }
  return factors;
}

template <class Number>
std::vector<Number> SparseLu<Number>::solve(std::vector<Number> b, Monitor monitor) const {
  for (const Pivot& pivot : pivots_) {
    monitor.poll();
    Number& own = b[pivot.row];
    if (own.is_zero()) continue;
    monitor.spend(static_cast<double>(pivot.lower.size() + 1) * update_work(own));
    own *= pivot.inverse;
    for (const auto& [row, value] : pivot.lower) b[row] -= value * own;
  }
  std::vector<Number> x(b.size());
  for (auto pivot = pivots_.rbegin(); pivot != pivots_.rend(); ++pivot) {
    monitor.poll();
    Number own = std::move(b[pivot->row]);
    for (const auto& [column, value] : pivot->upper) own -= value * x[column];
    monitor.spend(static_cast<double>(pivot->upper.size()) * update_work(own));
    x[pivot->column] = std::move(own);
  }
  return x;
}

template <class Number>
std::vector<Number> SparseLu<Number>::solve_transposed(std::vector<Number> b, Monitor monitor) const {
  for (const Pivot& pivot : pivots_) {
    monitor.poll();
    const Number& own = b[pivot.column];
    if (own.is_zero()) continue;
    monitor.spend(static_cast<double>(pivot.upper.size()) * update_work(own));
    for (const auto& [column, value] : pivot.upper) b[column] -= value * own;
  }
  std::vector<Number> x(b.size());
  for (auto pivot = pivots_.rbegin(); pivot != pivots_.rend(); ++pivot) {
    monitor.poll();
    Number own = std::move(b[pivot->column]);
    for (const auto& [row, value] : pivot->lower) own -= value * x[row];
    monitor.spend(static_cast<double>(pivot->lower.size() + 1) * update_work(own));
    x[pivot->row] = own * pivot->inverse;
  }
  return x;
}

template class SparseLu<Rational>;
template class SparseLu<Residue>;

}  // namespace oddsmith
