#pragma once

#include <algorithm>
#include <boost/multiprecision/gmp.hpp>
#include <cstddef>

namespace oddsmith {

// Expression templates are off, so `auto` is always safe. Never construct these from text: Boost reads
// "010" as octal. Use parse.hpp.
using Integer = boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;
using Rational =
    boost::multiprecision::number<boost::multiprecision::gmp_rational, boost::multiprecision::et_off>;

// GMP's own handles, for inner loops and for C libraries.
inline mpz_ptr raw(Integer& x) { return x.backend().data(); }
inline mpz_srcptr raw(const Integer& x) { return x.backend().data(); }
inline mpq_ptr raw(Rational& x) { return x.backend().data(); }
inline mpq_srcptr raw(const Rational& x) { return x.backend().data(); }

// The reduced fraction. The denominator is not zero.
Rational ratio(const Integer& numerator, const Integer& denominator);

Integer power(const Integer& base, std::size_t exponent);

inline std::size_t bit_length(const Integer& x) { return mpz_sizeinbase(raw(x), 2); }
inline std::size_t word_length(const Integer& x) { return mpz_size(raw(x)); }
inline std::size_t word_length(const Rational& x) {  // of its longer term
  return std::max(mpz_size(mpq_numref(raw(x))), mpz_size(mpq_denref(raw(x))));
}
inline std::size_t denominator_bits(const Rational& x) { return mpz_sizeinbase(mpq_denref(raw(x)), 2); }

// The nearest double, ties to even; infinite when too large.
double to_double(const Rational& x);

// The exact value of a finite floating-point number.
Rational from_float(long double x);

}  // namespace oddsmith
