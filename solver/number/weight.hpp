#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

#include "solver/number/rational.hpp"

namespace oddsmith {

// A count of ways: a non-negative integer that allocates only past 64 bits.
class Weight {
 public:
  Weight() = default;
  template <std::integral Count>
  Weight(Count count) : small_(static_cast<std::uint64_t>(count)) {
    if (std::cmp_less(count, 0)) throw std::invalid_argument("a weight cannot be negative");
  }
  Weight(Integer count);

  bool is_small() const { return big_ == nullptr; }
  bool is_zero() const { return is_small() && small_ == 0; }
  std::uint64_t small() const { return small_; }  // where is_small()
  const Integer& big() const { return *big_; }    // where not
  Integer integer() const { return is_small() ? Integer(small_) : *big_; }
  std::uint64_t hash() const { return is_small() ? small_ : mpz_fdiv_ui(raw(*big_), (1UL << 61) - 1); }

  Weight& operator+=(const Weight& other) {
    std::uint64_t sum = 0;
    const bool fits = is_small() && other.is_small() && !__builtin_add_overflow(small_, other.small_, &sum);
    if (!fits) return *this = long_sum(*this, other);
    small_ = sum;
    return *this;
  }

  friend Weight operator*(const Weight& a, const Weight& b) {
    std::uint64_t product = 0;
    const bool fits = a.is_small() && b.is_small() && !__builtin_mul_overflow(a.small_, b.small_, &product);
    return fits ? Weight(product) : long_product(a, b);
  }

  friend bool operator==(const Weight& a, const Weight& b) {
    return a.is_small() ? b.is_small() && a.small_ == b.small_ : !b.is_small() && *a.big_ == *b.big_;
  }

 private:
  static Weight long_sum(const Weight& a, const Weight& b);
  static Weight long_product(const Weight& a, const Weight& b);

  std::uint64_t small_ = 0;
  std::shared_ptr<const Integer> big_;
};

inline std::size_t bit_length(const Weight& weight) {
  return weight.is_small() ? std::bit_width(weight.small()) : bit_length(weight.big());
}

inline std::size_t word_length(const Weight& weight) {
  return weight.is_small() ? 1 : word_length(weight.big());
}

// The quotient, where `divisor` is known to divide `multiple`.
Weight exact_quotient(const Weight& multiple, const Weight& divisor);

Weight least_common_multiple(const Weight& a, const Weight& b);

// The least weights in the proportions of these non-negative numbers.
std::vector<Weight> weights_of(std::span<const Rational> proportions);

}  // namespace oddsmith
