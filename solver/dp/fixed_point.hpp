// Proven bounds in long fixed-point numbers. A mean of a million steps is too much for long doubles to keep
// within 1e-9, and its exact fraction would have millions of digits.
#pragma once

#include "solver/dp/arithmetic.hpp"

namespace oddsmith {

// A number system for graphs without cycles; see arithmetic.hpp.
class FixedPoint {
 public:
  // Both are in units of 2^-bits.
  struct Number {
    Integer lower;
    Integer upper;
  };
  struct Share {
    Weight weight;
    Weight total;
  };

  static Number constant(const Rational& x);
  static void enter(std::size_t /*height*/) {}
  static Share share(const Weight& weight, const Weight& total) { return {weight, total}; }
  void add(Number& sum, const Share& share, const Number& x, std::int64_t times = 1);
  static void divide(Number& /*x*/, const Weight& /*total*/) {}
  static void clear(Number& x);
  static Value value(const Number& x);
  static double approx(const Number& x) { return value(x).approx(); }
  static std::size_t bytes(const Number& x) {
    return sizeof(mp_limb_t) * (mpz_size(raw(x.lower)) + mpz_size(raw(x.upper)));
  }

 private:
  static constexpr unsigned bits = 1152;  // finer than the least double

  // These keep their memory from one addition to the next.
  Integer factor_;
  Integer total_;
  Integer term_;
};

}  // namespace oddsmith
