#include "solver/linear/inverse.hpp"

#include <numeric>
#include <tuple>

#include "solver/linear/dense_system.hpp"

namespace oddsmith {
namespace {

// Fraction-free elimination (Bareiss, 1968). It treats rows and columns alike, so with a unit vector added
// as a last row and as a last column, one pass prepares both the system and its transpose.
class Bareiss {
 public:
  Bareiss(const std::vector<Integer>& entries, std::size_t size)
      : size_(size), entries_((size + 1) * (size + 1)), rows_(size + 1), columns_(size + 1) {
    std::iota(rows_.begin(), rows_.end(), 0);
    std::iota(columns_.begin(), columns_.end(), 0);
    for (std::size_t i = 0; i < entries.size(); ++i) at(i / size, i % size) = entries[i];
    at(size - 1, size) = at(size, size - 1) = 1;
  }

  std::optional<InverseEdge> solve(Monitor monitor) {
    for (std::size_t step = 0; step < size_; ++step) {
      monitor.poll();
      if (!choose_pivot(step)) return std::nullopt;
      clear_below(step);
    }
    return InverseEdge{.row = substitute(true), .column = substitute(false)};
  }

 private:
  Integer& at(std::size_t i, std::size_t j) { return entries_[rows_[i] * (size_ + 1) + columns_[j]]; }

  // The shortest entry, which keeps the minors short for longest.
  bool choose_pivot(std::size_t step) {
    std::size_t shortest = SIZE_MAX;
    std::pair<std::size_t, std::size_t> place;
    for (std::size_t i = step; i < size_; ++i) {
      for (std::size_t j = step; j < size_; ++j) {
        const std::size_t limbs = mpz_size(raw(at(i, j)));
        if (limbs > 0 && limbs < shortest) std::tie(shortest, place) = std::pair(limbs, std::pair(i, j));
      }
    }
    if (shortest == SIZE_MAX) return false;
    std::swap(rows_[step], rows_[place.first]);
    std::swap(columns_[step], columns_[place.second]);
    return true;
  }

  void clear_below(std::size_t step) {
    for (std::size_t i = step + 1; i <= size_; ++i) {
      for (std::size_t j = step + 1; j <= size_ && i + j < 2 * size_; ++j) {
        mpz_mul(raw(sum_), raw(at(i, j)), raw(at(step, step)));
        mpz_submul(raw(sum_), raw(at(i, step)), raw(at(step, j)));
        step == 0 ? at(i, j).swap(sum_) : mpz_divexact(raw(at(i, j)), raw(sum_), raw(at(step - 1, step - 1)));
      }
    }
  }

  // The last pivot is the determinant, and so a denominator of every unknown.
  LikeFractions substitute(bool transposed) {
    const auto entry = [&](std::size_t i, std::size_t j) { return raw(transposed ? at(j, i) : at(i, j)); };
    const std::vector<std::size_t>& unknowns = transposed ? rows_ : columns_;
    LikeFractions x{std::vector<Integer>(size_), at(size_ - 1, size_ - 1)};
    for (std::size_t i = size_; i-- > 0;) {
      mpz_mul(raw(sum_), raw(x.denominator), entry(i, size_));
      for (std::size_t j = i + 1; j < size_; ++j)
        mpz_submul(raw(sum_), entry(i, j), raw(x.numerators[unknowns[j]]));
      mpz_divexact(raw(x.numerators[unknowns[i]]), raw(sum_), entry(i, i));
    }
    return x;
  }

  std::size_t size_;
  std::vector<Integer> entries_;
  std::vector<std::size_t> rows_;
  std::vector<std::size_t> columns_;
  Integer sum_;
};

}  // namespace

std::optional<InverseEdge> invert_last(const std::vector<Integer>& entries, std::size_t size,
                                       Monitor monitor) {
  // Elimination takes time in about the fifth power of the size, and lifting in the third. But lifting gains
  // nothing from the fast multiplication of long numbers.
  std::size_t bits = 0;
  for (const Integer& entry : entries) bits = std::max(bits, bit_length(entry));
  const bool is_worth_lifting = size >= (bits < 32 ? 16 : 32) && bits < 4 * size * size;
  return is_worth_lifting ? invert_last_by_lifting(entries, size, monitor)
                          : Bareiss(entries, size).solve(monitor);
}

}  // namespace oddsmith
