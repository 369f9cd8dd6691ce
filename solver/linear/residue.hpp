#pragma once

#include <cstdint>

#include "solver/number/rational.hpp"

namespace oddsmith {

// A number modulo the prime 2^61 - 1.
class Residue {
 public:
  static constexpr std::uint64_t prime = (std::uint64_t{1} << 61) - 1;

  Residue() = default;
  explicit Residue(std::uint64_t x) : value_((x & prime) + (x >> 61)) {
    if (value_ >= prime) value_ -= prime;
  }
  explicit Residue(const Integer& x) : value_(mpz_fdiv_ui(raw(x), prime)) {}

  std::uint64_t value() const { return value_; }
  bool is_zero() const { return value_ == 0; }

  Residue& operator+=(Residue other) { return *this = Residue(value_ + other.value_); }
  Residue& operator-=(Residue other) { return *this = Residue(value_ + prime - other.value_); }
  Residue& operator*=(Residue other) { return *this = *this * other; }

  friend Residue operator*(Residue a, Residue b) {
    const __uint128_t product = static_cast<__uint128_t>(a.value_) * b.value_;
    return Residue((static_cast<std::uint64_t>(product) & prime) + static_cast<std::uint64_t>(product >> 61));
  }

  // By Fermat's little theorem. The divisor is not zero.
  friend Residue operator/(Residue a, Residue b) {
    for (std::uint64_t exponent = prime - 2; exponent > 0; exponent /= 2, b *= b) {
      if (exponent % 2 == 1) a *= b;
    }
    return a;
  }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace oddsmith
