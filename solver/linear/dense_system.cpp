// Dixon's lifting in machine words. A long entry is written in the base of the prime, so that the matrix is a
// sum of short ones times powers of it, and each of those multiplies a vector of digits without a carry.
//
// A minor that is regular modulo the prime is regular. But the prime may hide a larger one, so a column
// counts as dependent only once that has been checked in integers. If it is not, the next prime is tried.
#include "solver/linear/dense_system.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "solver/linear/dixon.hpp"
#include "solver/linear/word_lu.hpp"

namespace oddsmith {
namespace {

using Entry = std::function<const Integer&(std::size_t)>;

// The digits of some numbers in base `prime`, each with its number's sign: first all the lowest.
std::vector<std::vector<std::int32_t>> digits_of(const Entry& number, std::size_t count, std::int32_t prime) {
  std::vector<std::vector<std::int32_t>> digits;
  Integer rest;
  for (std::size_t i = 0; i < count; ++i) {
    rest = number(i);
    for (std::size_t place = 0; !rest.is_zero(); ++place) {
      if (place == digits.size()) digits.emplace_back(count);
      const int sign = rest.sign();
      digits[place][i] = sign * static_cast<std::int32_t>(mpz_tdiv_q_ui(raw(rest), raw(rest), prime));
    }
  }
  return digits;
}

// The regular minor that an elimination found, or its transpose.
class Minor {
 public:
  Minor(const std::vector<Integer>& entries, std::size_t width, const WordLu& lu, bool transposed)
      : factors_(lu.factors(transposed)), rows_(lu.rank()) {
    for (std::size_t i = 0; i < size(); ++i) {
      const auto entry = [&](std::size_t j) -> const Integer& {
        return entries[lu.rows()[transposed ? j : i] * width + lu.columns()[transposed ? i : j]];
      };
      for (auto& digits : digits_of(entry, size(), factors_.prime)) rows_[i].emplace_back(std::move(digits));
      places_ = std::max(places_, rows_[i].size());
    }
  }

  std::size_t size() const { return rows_.size(); }

  LikeFractions solve(const Entry& b, Monitor monitor) const {
    const auto given = digits_of(b, size(), factors_.prime);
    const std::size_t places = std::max(places_, given.size()) + 1;
    // What is left of b, as digits that have not been carried. For each row they are a ring.
    std::vector<Wide> rest(size() * places);
    for (std::size_t place = 0; place < given.size(); ++place) {
      for (std::size_t i = 0; i < size(); ++i) rest[i * places + place] = given[place][i];
    }
    std::size_t lowest = 0;
    std::vector<std::int32_t> x(size());
    const auto next_digits = [&](std::span<std::uint64_t> digits) {
      for (std::size_t i = 0; i < size(); ++i) x[i] = divided(rest[i * places + lowest]).second;
      factors_.solve(x);
      for (std::size_t i = 0; i < size(); ++i) subtract(rows_[i], x, {&rest[i * places], places}, lowest);
      lowest = (lowest + 1) % places;
      std::ranges::copy(x, digits.begin());
    };
    // With terms so short, A x - b cleared of fractions is less than the modulus, and so is 0.
    const auto prime = static_cast<std::uint64_t>(factors_.prime);
    const std::size_t spare_bits = (places - 1) * std::bit_width(prime) + std::bit_width(size()) + 2;
    return lift({size(), prime, next_digits, spare_bits}, monitor);
  }

 private:
  __extension__ using Wide = __int128;

  // The quotient and the remainder. A machine word divides much faster.
  std::pair<Wide, std::int32_t> divided(Wide x) const {
    const auto word = static_cast<std::int64_t>(x);
    const Wide quotient = word == x ? word / factors_.prime : x / factors_.prime;
    return {quotient, static_cast<std::int32_t>(x - quotient * factors_.prime)};
  }

  // That makes the lowest digit a multiple of the prime, which is then carried.
  void subtract(const std::vector<WordRow>& row, std::span<const std::int32_t> x, std::span<Wide> ring,
                std::size_t lowest) const {
    const auto after = [&](std::size_t at) { return at + 1 == ring.size() ? 0 : at + 1; };
    std::size_t at = lowest;
    for (const WordRow& digits : row) ring[std::exchange(at, after(at))] -= digits.times(x);
    ring[after(lowest)] += divided(std::exchange(ring[lowest], 0)).first;
  }

  WordFactors factors_;
  std::vector<std::vector<WordRow>> rows_;  // each by its digits
  std::size_t places_ = 0;
};

WordLu eliminate(const std::vector<Integer>& entries, std::size_t width, std::int32_t prime,
                 Monitor monitor) {
  std::vector<std::int64_t> residues;
  residues.reserve(entries.size());
  for (const Integer& entry : entries)
    residues.push_back(entry.sign() * static_cast<std::int64_t>(mpz_tdiv_ui(raw(entry), prime)));
  return {std::move(residues), width, prime, monitor};
}

// A column as a combination of the minor's earlier columns, if it is one.
std::optional<LikeFractions> as_combination(const std::vector<Integer>& entries, std::size_t width,
                                            const WordLu& lu, const Minor& minor, std::size_t column,
                                            Monitor monitor) {
  LikeFractions x = minor.solve(
      [&](std::size_t i) -> const Integer& { return entries[lu.rows()[i] * width + column]; }, monitor);
  for (std::size_t j = 0; j < lu.rank(); ++j) {
    if (lu.columns()[j] > column && !x.numerators[j].is_zero()) return std::nullopt;
  }
  for (const std::size_t row : lu.other_rows()) {
    Integer rest = entries[row * width + column] * x.denominator;
    for (std::size_t j = 0; j < lu.rank(); ++j)
      mpz_submul(raw(rest), raw(entries[row * width + lu.columns()[j]]), raw(x.numerators[j]));
    if (!rest.is_zero()) return std::nullopt;
  }
  return x;
}

std::optional<LikeFractions> echelon_form_by(const WordLu& lu, const std::vector<Integer>& entries,
                                             std::size_t width, Monitor monitor) {
  const Minor minor(entries, width, lu, false);
  LikeFractions form{std::vector<Integer>(lu.rank() * width)};
  std::vector<LikeFractions> columns;
  for (std::size_t column = 0, pivots = 0; column < width; ++column) {
    if (pivots < lu.rank() && lu.columns()[pivots] == column) {
      columns.push_back({std::vector<Integer>(++pivots)});
      columns.back().numerators.back() = 1;
      continue;
    }
    std::optional<LikeFractions> x = as_combination(entries, width, lu, minor, column, monitor);
    if (!x) return std::nullopt;
    form.denominator = lcm(form.denominator, x->denominator);
    columns.push_back(std::move(*x));
  }
  for (std::size_t column = 0; column < width; ++column) {
    const Integer scale = form.denominator / columns[column].denominator;
    for (std::size_t i = 0; i < columns[column].numerators.size(); ++i)
      form.numerators[i * width + column] = columns[column].numerators[i] * scale;
  }
  return form;
}

InverseEdge edge_of_inverse(const WordLu& lu, const std::vector<Integer>& entries, Monitor monitor) {
  const std::size_t size = lu.rank();
  const std::array<Integer, 2> bits{0, 1};
  InverseEdge edge;
  edge.column =
      Minor(entries, size, lu, false)
          .solve([&](std::size_t i) -> const Integer& { return bits[lu.rows()[i] + 1 == size ? 1 : 0]; },
                 monitor);
  LikeFractions row =
      Minor(entries, size, lu, true)
          .solve([&](std::size_t i) -> const Integer& { return bits[i + 1 == size ? 1 : 0]; }, monitor);
  edge.row = {std::vector<Integer>(size), std::move(row.denominator)};
  for (std::size_t i = 0; i < size; ++i) edge.row.numerators[lu.rows()[i]] = std::move(row.numerators[i]);
  return edge;
}

}  // namespace

std::optional<InverseEdge> invert_last_by_lifting(const std::vector<Integer>& entries, std::size_t size,
                                                  Monitor monitor) {
  for (std::int32_t prime = word_prime(size);; prime = word_prime(size, prime)) {
    const WordLu lu = eliminate(entries, size, prime, monitor);
    if (lu.rank() == size) return edge_of_inverse(lu, entries, monitor);
    std::size_t skipped = 0;
    while (skipped < lu.rank() && lu.columns()[skipped] == skipped) ++skipped;
    if (as_combination(entries, size, lu, Minor(entries, size, lu, false), skipped, monitor))
      return std::nullopt;
  }
}

LikeFractions echelon_form(const std::vector<Integer>& entries, std::size_t width, Monitor monitor) {
  const std::size_t most_rank = std::min(width, entries.size() / width);
  for (std::int32_t prime = word_prime(most_rank);; prime = word_prime(most_rank, prime)) {
    if (auto form = echelon_form_by(eliminate(entries, width, prime, monitor), entries, width, monitor))
      return std::move(*form);
  }
}

}  // namespace oddsmith
