// Arithmetic modulo the prime 2^61 - 1, as a number system for Elimination.
#pragma once

#include <cstdint>

#include "solver/dp/arithmetic.hpp"

namespace oddsmith {

class Residue {
 public:
  static constexpr std::uint64_t prime = (std::uint64_t{1} << 61) - 1;

  Residue() = default;
  explicit Residue(std::uint64_t x) : value_((x & prime) + (x >> 61)) {
    if (value_ >= prime) value_ -= prime;
  }
  explicit Residue(const Integer& x) : value_(mpz_fdiv_ui(raw(x), prime)) {}
  explicit Residue(const Weight& x) : Residue(x.is_small() ? Residue(x.small()) : Residue(x.big())) {}

  std::uint64_t value() const { return value_; }

  bool operator==(const Residue&) const = default;

  friend Residue operator+(Residue a, Residue b) { return Residue(a.value_ + b.value_); }

  friend Residue operator*(Residue a, Residue b) {
    const __uint128_t product = static_cast<__uint128_t>(a.value_) * b.value_;
    return Residue((static_cast<std::uint64_t>(product) & prime) + static_cast<std::uint64_t>(product >> 61));
  }

  // By Fermat's little theorem. Gives up on a divisor that is a multiple of the prime.
  friend Residue operator/(Residue a, Residue b) {
    if (b == Residue()) throw Outgrown();
    for (std::uint64_t exponent = prime - 2; exponent > 0; exponent /= 2, b = b * b) {
      if (exponent % 2 == 1) a = a * b;
    }
    return a;
  }

 private:
  std::uint64_t value_ = 0;
};

struct Residues {
  using Number = Residue;

  static Residue constant(std::uint64_t x) { return Residue(x); }
  static Residue share(const Weight& weight, const Weight& total) { return Residue(weight) / Residue(total); }
  static std::size_t bytes(Residue /*x*/) { return 0; }
};

}  // namespace oddsmith
