#include "solver/lp/reconstruction.hpp"

#include "solver/lp/linear_flint.hpp"

namespace oddsmith {

// Most of them share the denominator of the first, and cost only a multiplication.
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

}  // namespace oddsmith
