#include "solver/number/format.hpp"

#include <cstring>

namespace oddsmith {
namespace {

void append_digits(std::string& text, mpz_srcptr x) {
  const std::size_t start = text.size();
  text.resize(start + mpz_sizeinbase(x, 10) + 2);
  mpz_get_str(&text[start], 10, x);
  text.resize(start + std::strlen(&text[start]));
}

}  // namespace

std::string to_string(const Integer& x) {
  std::string text;
  append_digits(text, raw(x));
  return text;
}

std::string to_string(const Rational& x) {
  std::string text;
  append_digits(text, mpq_numref(raw(x)));
  if (mpz_cmp_ui(mpq_denref(raw(x)), 1) != 0) append_digits(text += '/', mpq_denref(raw(x)));
  return text;
}

std::string to_decimal(const Rational& x, int digits, Rounding rounding) {
  const Integer bottom = denominator(x);
  Integer scaled = numerator(x) * power(10, digits);
  Integer remainder;
  mpz_fdiv_qr(raw(scaled), raw(remainder), raw(scaled), raw(bottom));
  const int past_half = (2 * remainder).compare(bottom);
  const bool nearer_above = past_half > 0 || (past_half == 0 && scaled % 2 != 0);
  if (rounding == Rounding::up ? remainder != 0 : rounding == Rounding::nearest && nearer_above) ++scaled;

  std::string text = to_string(abs(scaled));
  if (std::ssize(text) <= digits) text.insert(0, digits + 1 - text.size(), '0');
  if (digits > 0) text.insert(text.size() - digits, 1, '.');
  return scaled < 0 ? '-' + text : text;
}

}  // namespace oddsmith
