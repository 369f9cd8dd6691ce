#include "solver/linear/sparse_system.hpp"

#include <algorithm>

#include "solver/game/budget.hpp"
#include "solver/game/numbering.hpp"
#include "solver/linear/dixon.hpp"
#include "solver/linear/rounded_system.hpp"

namespace oddsmith {

std::optional<SparseSystem> SparseSystem::factor(std::size_t size, const SparseEntries<Rational>& entries,
                                                 const Limits& limits, Monitor monitor) {
  constexpr std::size_t sparse_updates = 4;
  SparseSystem system(limits, monitor);
  system.fractions_ = SparseLu<Rational>::factor(size, entries, limits, monitor, sparse_updates);
  if (system.fractions_) return system;
  system.factor_modulo_prime(size, entries);
  if (system.modular_) return system;
  // The prime divides the determinant, which need not be 0.
  system.fractions_ = SparseLu<Rational>::factor(size, entries, limits, monitor);
  if (system.fractions_) return system;
  return std::nullopt;
}

void SparseSystem::factor_modulo_prime(std::size_t size, const SparseEntries<Rational>& entries) {
  scales_.assign(size, 1);
  for (const auto& entry : entries) include_denominator(scales_[entry.row], entry.value);
  SparseEntries<Residue> residues;
  residues.reserve(entries.size());
  integers_.reserve(entries.size());
  for (const auto& [row, column, value] : entries) {
    integers_.push_back({row, column, scale_to_integer(value, scales_[row])});
    residues.push_back({row, column, Residue(integers_.back().value)});
  }
  if (monitor_.allowance != nullptr) foresee_work(size);
  modular_ = SparseLu<Residue>::factor(size, residues, limits_, monitor_);
}

// A solution is about as long as the determinant, unless the game has a symmetry that makes it short. In the
// system of a cycle, the product of the diagonal is a little above the determinant.
void SparseSystem::foresee_work(std::size_t size) {
  SparseEntries<double> pattern;
  Numbering<std::uint64_t> pairs;
  for (const auto& [row, column, value] : integers_) {
    pattern.push_back({row, column, 1});
    if (row != column) pairs.number(std::uint64_t{std::min(row, column)} << 32 | std::max(row, column));
    if (row == column && value > 0) solution_words_ += (static_cast<double>(bit_length(value)) - 1) / 64;
  }
  // The fill is foreseen as if each entry had a mirror. If none has, it takes about a twelfth of that work.
  const double mirrored =
      static_cast<double>(integers_.size() - size) / static_cast<double>(pairs.size() + 1) - 1;
  const double share = std::pow(12, std::clamp(mirrored, 0.0, 1.0) - 1);
  const Fill fill = foresee_fill(pattern, size);
  const double factoring = 70 * share * fill.operations;
  monitor_.guess(factoring + lifting_work(size, 3 * std::sqrt(share) * fill.entries), factoring);
}

double SparseSystem::lifting_work(std::size_t size, double each_digit) const {
  const auto length = static_cast<std::size_t>(solution_words_);
  return 2 * solution_words_ * each_digit + static_cast<double>(size) * gcd_work(length, length);
}

void SparseSystem::solve(std::vector<Rational>& b) const {
  fractions_ ? solve_in_fractions(b, false) : solve_by_lifting(b, false);
}

void SparseSystem::solve_transposed(std::vector<Rational>& b) const {
  fractions_ ? solve_in_fractions(b, true) : solve_by_lifting(b, true);
}

// The right-hand side can have far longer denominators than the matrix. With those taken out, each unknown
// needs one long gcd instead of one for every entry.
void SparseSystem::solve_in_fractions(std::vector<Rational>& b, bool transposed) const {
  const LikeFractions right = over_one_denominator(b);
  std::ranges::copy(right.numerators, b.begin());
  b = transposed ? fractions_->solve_transposed(std::move(b), monitor_)
                 : fractions_->solve(std::move(b), monitor_);
  const Rational scale = ratio(1, right.denominator);
  for (Rational& x : b) {
    monitor_.poll();
    monitor_.spend(gcd_work(word_length(x), word_length(scale)));
    x *= scale;
  }
}

void SparseSystem::solve_by_lifting(std::vector<Rational>& b, bool transposed) const {
  const auto scale = [this](std::vector<Integer>& x) {
    for (std::size_t i = 0; i < x.size(); ++i) x[i] *= scales_[i];
  };
  LikeFractions right = over_one_denominator(b);
  if (!transposed) scale(right.numerators);
  LikeFractions x = lifted(right.numerators, transposed);
  if (transposed) scale(x.numerators);
  x.denominator *= right.denominator;
  monitor_.spend(static_cast<double>(b.size()) *
                 gcd_work(word_length(x.denominator), word_length(x.denominator)));
  for (std::size_t i = 0; i < b.size(); ++i) {
    monitor_.poll();
    b[i] = ratio(x.numerators[i], x.denominator);
  }
}

LikeFractions SparseSystem::lifted(const std::vector<Integer>& right, bool transposed) const {
  constexpr std::size_t spare_bits = 32;  // so that too few digits seldom pass for enough
  Budget budget(limits_);
  std::vector<Integer> rest = right;
  std::vector<Integer> last_digits(right.size());
  std::size_t digit_count = 0;
  const double spent_before = monitor_.spent();
  // Half of the digits go to the denominator, and each unknown will take a gcd of that length.
  const auto foresee_reducing = [&](std::size_t digits) {
    double work = 0;
    for (const Integer& entry : rest)
      work += 4 * product_work(word_length(entry), 1) + static_cast<double>(digits) / 4;
    monitor_.spend(work + 15 * static_cast<double>(integers_.size()));
    monitor_.foresee(static_cast<double>(rest.size()) * gcd_work(digits / 2, digits / 2));
    if (digits == 16)  // so the solution is not short
      monitor_.guess(lifting_work(rest.size(), (monitor_.spent() - spent_before) / 16), HUGE_VAL);
  };
  const auto next_digits = [&](std::span<std::uint64_t> digits) {
    budget.hold(digits.size_bytes());
    std::vector<Residue> x(rest.begin(), rest.end());
    x = transposed ? modular_->solve_transposed(std::move(x), monitor_)
                   : modular_->solve(std::move(x), monitor_);
    foresee_reducing(++digit_count);
    for (std::size_t i = 0; i < x.size(); ++i) last_digits[i] = digits[i] = x[i].value();
    subtract_product(rest, last_digits, transposed);
    for (Integer& entry : rest) mpz_divexact_ui(raw(entry), raw(entry), Residue::prime);
  };
  const auto solves = [&](const LikeFractions& x) {
    std::vector<Integer> residual = right;
    for (Integer& entry : residual) entry *= x.denominator;
    subtract_product(residual, x.numerators, transposed);
    return std::ranges::all_of(residual, [](const Integer& entry) { return entry.is_zero(); });
  };
  return lift({right.size(), Residue::prime, next_digits, spare_bits, solves}, monitor_);
}

void SparseSystem::subtract_product(std::vector<Integer>& right, const std::vector<Integer>& x,
                                    bool transposed) const {
  for (const auto& [row, column, value] : integers_)
    mpz_submul(raw(right[transposed ? column : row]), raw(value), raw(x[transposed ? row : column]));
}

}  // namespace oddsmith
