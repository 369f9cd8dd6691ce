// Dixon's lifting for a dense matrix, in machine words.
//
// The prime is so small that a whole row of products can be summed before it is reduced, in vector registers.
#include "solver/linear/word_lifting.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "solver/linear/dixon.hpp"
#include "solver/linear/vectorised.hpp"

namespace oddsmith {
namespace {

constexpr std::uint64_t word_prime = (1U << 26) - 5;
constexpr std::size_t most_equations = 2047;  // that many products of two residues fit 63 bits
constexpr std::size_t row_sum_bits = 36;      // and a row of the matrix times residues does too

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

std::int32_t residue(std::int64_t x) {
  const auto rest = static_cast<std::int32_t>(x % std::int64_t{word_prime});
  return rest < 0 ? rest + std::int32_t{word_prime} : rest;
}

// By Fermat's little theorem.
std::int64_t inverse_residue(std::int64_t x) {
  std::int64_t result = 1;
  for (std::uint64_t exponent = word_prime - 2; exponent > 0; exponent /= 2, x = residue(x * x)) {
    if (exponent % 2 == 1) result = residue(result * x);
  }
  return result;
}

struct WordMatrix {
  std::size_t size = 0;
  std::vector<std::int32_t> entries;

  std::int32_t* row(std::size_t i) { return entries.data() + i * size; }
  const std::int32_t* row(std::size_t i) const { return entries.data() + i * size; }
};

// Part of a matrix's row, less its long stretches of zeros: a sparse row is cheap, and a dense one a single
// run.
class Runs {
 public:
  Runs(const std::int32_t* row, std::size_t begin, std::size_t end) : row_(row) {
    constexpr std::size_t long_gap = 64;
    for (std::size_t j = begin; j < end; ++j) {
      if (row[j] == 0) continue;
      if (runs_.empty() || j > runs_.back().second + long_gap) runs_.emplace_back(j, j);
      runs_.back().second = j + 1;
    }
  }

  std::int64_t times(const std::vector<std::int32_t>& x) const {
    std::int64_t sum = 0;
    for (const auto& [begin, end] : runs_) sum += dot(row_ + begin, x.data() + begin, end - begin);
    return sum;
  }

 private:
  const std::int32_t* row_;
  std::vector<std::pair<std::size_t, std::size_t>> runs_;
};

// L U is the matrix with its rows in `order`, modulo the prime. L has ones on its diagonal, and the inverses
// of U's diagonal are stored there instead.
struct Factors {
  WordMatrix both;
  std::vector<std::size_t> order;
};

// The digits of the inverse's last column, from the lowest. The matrix and its factors outlive it.
class Digits {
 public:
  Digits(const WordMatrix& matrix, const Factors& factors)
      : factors_(factors), right_(matrix.size), digit_(matrix.size) {
    right_.back() = 1;
    for (std::size_t i = 0; i < matrix.size; ++i) {
      rows_.emplace_back(matrix.row(i), 0, matrix.size);
      lower_.emplace_back(factors.both.row(i), 0, i);
      upper_.emplace_back(factors.both.row(i), i + 1, matrix.size);
    }
  }

  const std::vector<std::int32_t>& next() {
    const std::size_t size = digit_.size();
    for (std::size_t i = 0; i < size; ++i)
      digit_[i] = residue(right_[factors_.order[i]] - lower_[i].times(digit_));
    for (std::size_t i = size; i-- > 0;) {
      const std::int64_t rest = residue(digit_[i] - upper_[i].times(digit_));
      digit_[i] = residue(rest * factors_.both.row(i)[i]);
    }
    for (std::size_t i = 0; i < size; ++i)
      right_[i] = (right_[i] - rows_[i].times(digit_)) / std::int64_t{word_prime};
    return digit_;
  }

 private:
  const Factors& factors_;
  std::vector<Runs> rows_;
  std::vector<Runs> lower_;
  std::vector<Runs> upper_;
  std::vector<std::int64_t> right_;
  std::vector<std::int32_t> digit_;
};

std::optional<Factors> factor(const WordMatrix& matrix, Monitor monitor) {
  const std::size_t n = matrix.size;
  std::vector<std::int64_t> work(matrix.entries.begin(), matrix.entries.end());
  Factors factors{matrix, std::vector<std::size_t>(n)};
  std::vector<std::size_t>& order = factors.order;
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t k = 0; k < n; ++k) {
    monitor.poll();
    std::size_t found = k;
    while (found < n && residue(work[order[found] * n + k]) == 0) ++found;
    if (found == n) return std::nullopt;
    std::swap(order[k], order[found]);

    std::int32_t* pivot_row = factors.both.row(k);
    for (std::size_t j = 0; j < n; ++j) pivot_row[j] = residue(work[order[k] * n + j]);
    const std::int64_t inverse = inverse_residue(pivot_row[k]);
    pivot_row[k] = residue(inverse);
    for (std::size_t i = k + 1; i < n; ++i) {
      std::int64_t* row = &work[order[i] * n + k];
      if (*row == 0) continue;
      *row = residue(residue(*row) * inverse);
      subtract_multiple(row + 1, static_cast<std::int32_t>(*row), pivot_row + k + 1, n - k - 1);
    }
  }
  return factors;
}

std::optional<LikeFractions> lift_last_column(const WordMatrix& matrix, Monitor monitor) {
  const std::optional<Factors> factors = factor(matrix, monitor);
  if (!factors) return std::nullopt;
  Digits digits(matrix, *factors);
  const auto next_digits = [&](std::span<std::uint64_t> out) {
    std::ranges::copy(digits.next(), out.begin());
  };
  // With terms so short, A x - b cleared of fractions is less than the modulus, and so is 0.
  return lift({matrix.size, word_prime, next_digits, row_sum_bits + 2}, monitor);
}

}  // namespace

std::optional<InverseEdge> invert_last_in_words(const std::vector<Integer>& entries, std::size_t size,
                                                Monitor monitor) {
  if (size > most_equations) return std::nullopt;
  const std::uint64_t longest = std::min<std::uint64_t>(INT32_MAX, (std::uint64_t{1} << row_sum_bits) / size);
  WordMatrix matrix{size, std::vector<std::int32_t>(entries.size())};
  WordMatrix transpose = matrix;
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j) {
      const mpz_srcptr entry = raw(entries[i * size + j]);
      if (mpz_cmpabs_ui(entry, longest) > 0) return std::nullopt;
      matrix.row(i)[j] = transpose.row(j)[i] = static_cast<std::int32_t>(mpz_get_si(entry));
    }
  }
  auto column = lift_last_column(matrix, monitor);
  if (!column) return std::nullopt;
  return InverseEdge{*lift_last_column(transpose, monitor), std::move(*column)};
}

}  // namespace oddsmith
