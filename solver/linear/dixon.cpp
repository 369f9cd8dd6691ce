#include "solver/linear/dixon.hpp"

#include <optional>

#include "solver/linear/reconstruction.hpp"

namespace oddsmith {
namespace {

// Rational reconstruction. Most of the fractions share the denominator of the first, and cost only a
// multiplication.
std::optional<LikeFractions> fractions_with_residues(const std::vector<Integer>& residues,
                                                     const Integer& modulus, std::size_t spare_bits) {
  const Integer bound = sqrt(modulus >> spare_bits);
  LikeFractions x;
  for (const Integer& digits : residues) {
    Integer top = digits * x.denominator % modulus;
    if (top > bound) top -= modulus;
    if (-top > bound) {
      const std::optional<Rational> fraction = fraction_with_residue(top + modulus, modulus);
      if (!fraction) return std::nullopt;
      top = numerator(*fraction);
      x.denominator *= denominator(*fraction);
      if (x.denominator > bound || abs(top) > bound) return std::nullopt;
      for (Integer& earlier : x.numerators) earlier *= denominator(*fraction);
    }
    x.numerators.push_back(std::move(top));
  }
  return x;
}

}  // namespace

LikeFractions lift(const Expansion& expansion, Monitor monitor) {
  constexpr std::size_t least_bits = 24;  // of the shortest fractions that are looked for
  constexpr std::size_t least_gap = 50;   // in bits, between two tries
  std::vector<std::uint64_t> digits(expansion.unknowns);
  std::vector<Integer> residues(expansion.unknowns);
  std::vector<Integer> latest(
      expansion.unknowns);  // the digits since the last try, which are quick to add to
  Integer modulus = 1;
  for (std::size_t gap = expansion.spare_bits + least_bits;; gap = least_gap + bit_length(modulus) / 8) {
    Integer place = 1;
    for (; bit_length(place) < gap; place *= expansion.prime) {
      monitor.poll();
      expansion.next_digits(digits);
      for (std::size_t i = 0; i < digits.size(); ++i) mpz_addmul_ui(raw(latest[i]), raw(place), digits[i]);
    }
    for (std::size_t i = 0; i < digits.size(); ++i) {
      mpz_addmul(raw(residues[i]), raw(modulus), raw(latest[i]));
      latest[i] = 0;
    }
    modulus *= place;
    auto x = fractions_with_residues(residues, modulus, expansion.spare_bits);
    if (x && (!expansion.solves || expansion.solves(*x))) return std::move(*x);
  }
}

}  // namespace oddsmith
