#include "solver/linear/word_lu.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solver/linear/vectorised.hpp"

namespace oddsmith {
namespace {

// For AVX-512, GCC builds each of these products from three, which is slower.
ODDSMITH_VECTORISED("avx2")
std::int64_t dot(const std::int32_t* a, const std::int32_t* b, std::size_t size) {
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < size; ++i) sum += std::int64_t{a[i]} * b[i];
  return sum;
}

ODDSMITH_VECTORISED("avx2")
void subtract_multiple(std::int64_t* row, std::int32_t factor, const std::int32_t* source, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) row[i] -= std::int64_t{factor} * source[i];
}

std::int32_t residue(std::int64_t x, std::int32_t prime) {
  const auto rest = static_cast<std::int32_t>(x % prime);
  return rest < 0 ? rest + prime : rest;
}

// By Fermat's little theorem.
std::int32_t inverse_residue(std::int64_t x, std::int32_t prime) {
  std::int32_t result = 1;
  for (std::int32_t exponent = prime - 2; exponent > 0; exponent /= 2, x = residue(x * x, prime)) {
    if (exponent % 2 == 1) result = residue(result * x, prime);
  }
  return result;
}

}  // namespace

WordRow::WordRow(std::vector<std::int32_t> entries, std::size_t first)
    : entries_(std::move(entries)), first_(first) {
  constexpr std::size_t long_gap = 64;
  for (std::size_t j = 0; j < entries_.size(); ++j) {
    if (entries_[j] == 0) continue;
    if (runs_.empty() || j > runs_.back().second + long_gap) runs_.emplace_back(j, j);
    runs_.back().second = j + 1;
  }
}

std::int64_t WordRow::times(std::span<const std::int32_t> x) const {
  std::int64_t sum = 0;
  for (const auto& [begin, end] : runs_) sum += dot(&entries_[begin], &x[first_ + begin], end - begin);
  return sum;
}

void WordFactors::solve(std::span<std::int32_t> b) const {
  const auto substitute = [&](std::size_t i, const WordRow& row, bool has_diagonal) {
    b[i] = residue(b[i] - row.times(b), prime);
    if (has_diagonal) b[i] = residue(std::int64_t{b[i]} * inverses[i], prime);
  };
  for (std::size_t i = 0; i < b.size(); ++i) substitute(i, lower[i], is_diagonal_lower);
  for (std::size_t i = b.size(); i-- > 0;) substitute(i, upper[i], !is_diagonal_lower);
}

std::int32_t word_prime(std::size_t rank, std::int32_t limit) {
  constexpr std::int32_t usual = (1 << 26) - 5;
  const double fitting = std::sqrt(0x1p63 / static_cast<double>(rank + 1));  // so many products fit 63 bits
  if (limit > usual && fitting > usual) return usual;
  for (auto candidate = static_cast<std::int32_t>(std::min<double>(fitting, limit)) - 1;; --candidate) {
    std::int32_t divisor = 2;
    while (divisor * divisor <= candidate && candidate % divisor != 0) ++divisor;
    if (divisor * divisor > candidate) return candidate;
  }
}

WordLu::WordLu(std::vector<std::int64_t> residues, std::size_t width, std::int32_t prime, Monitor monitor)
    : work_(std::move(residues)), width_(width), prime_(prime), order_(work_.size() / width) {
  std::iota(order_.begin(), order_.end(), 0);
  std::vector<std::int32_t> pivot_row(width);
  for (std::size_t column = 0; column < width; ++column) {
    monitor.poll();
    const std::size_t k = rank();
    std::size_t found = k;
    while (found < order_.size() && row(found)[column] % prime == 0) ++found;
    if (found == order_.size()) continue;
    std::swap(order_[k], order_[found]);
    columns_.push_back(column);
    for (std::size_t j = column; j < width; ++j) row(k)[j] = pivot_row[j] = residue(row(k)[j], prime);
    const std::int64_t inverse = inverses_.emplace_back(inverse_residue(pivot_row[column], prime));
    for (std::size_t i = k + 1; i < order_.size(); ++i) {
      std::int64_t* const target = row(i) + column;
      if (*target == 0) continue;
      *target = residue(*target % prime * inverse, prime);
      subtract_multiple(target + 1, static_cast<std::int32_t>(*target), pivot_row.data() + column + 1,
                        width - column - 1);
    }
  }
}

WordFactors WordLu::factors(bool transposed) const {
  const auto part = [&](std::size_t i, std::size_t first, std::size_t end) {
    std::vector<std::int32_t> entries(end - first);
    for (std::size_t j = first; j < end; ++j) {
      entries[j - first] = static_cast<std::int32_t>(
          work_[order_[transposed ? j : i] * width_ + columns_[transposed ? i : j]]);
    }
    return WordRow(std::move(entries), first);
  };
  WordFactors factors{.prime = prime_, .inverses = inverses_, .is_diagonal_lower = transposed};
  for (std::size_t i = 0; i < rank(); ++i) {
    factors.lower.push_back(part(i, 0, i));
    factors.upper.push_back(part(i, i + 1, rank()));
  }
  return factors;
}

}  // namespace oddsmith
