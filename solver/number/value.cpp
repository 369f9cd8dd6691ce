#include "solver/number/value.hpp"

#include <algorithm>
#include <stdexcept>

#include "solver/number/format.hpp"

namespace oddsmith {

const Rational& Value::exact() const {
  if (!is_exact()) throw std::logic_error("this value is known only within bounds");
  return lower_;
}

bool Value::is_narrow() const { return is_exact() || upper() - lower() <= max_bound_width; }

Value Value::as_bounds() const {
  return is_exact() ? bounds_on(numerator(lower_), denominator(lower_)) : *this;
}

Value operator+(const Value& a, const Value& b) {
  if (a.is_exact() && b.is_exact()) return a.exact() + b.exact();
  return {a.lower() + b.lower(), a.upper() + b.upper()};
}

Value operator*(const Value& a, const Rational& factor) {
  if (a.is_exact()) return a.exact() * factor;
  if (factor < 0) return {a.upper() * factor, a.lower() * factor};
  return {a.lower() * factor, a.upper() * factor};
}

Value operator/(const Value& a, const Value& b) {
  if (b.lower() <= 0) throw std::logic_error("a divisor is not proven positive");
  if (a.is_exact() && b.is_exact()) return a.exact() / b.exact();
  return {a.lower() / (a.lower() < 0 ? b.lower() : b.upper()),
          a.upper() / (a.upper() < 0 ? b.upper() : b.lower())};
}

Value bounds_on(const Integer& numerator, const Integer& denominator) {
  // 64 bits after the point, and more for a small number so that it keeps its leading digits.
  const std::size_t shift =
      64 + bit_length(denominator) - std::min(bit_length(numerator), bit_length(denominator));
  Integer scaled = numerator << shift;
  Integer remainder;
  mpz_fdiv_qr(raw(scaled), raw(remainder), raw(scaled), raw(denominator));
  const Integer unit = Integer(1) << shift;
  return {ratio(scaled, unit), ratio(remainder == 0 ? scaled : scaled + 1, unit)};
}

std::ostream& operator<<(std::ostream& out, const Value& value) {
  if (value.is_exact()) return out << to_string(value.exact());
  return out << '[' << to_decimal(value.lower(), bound_digits, Rounding::down) << ", "
             << to_decimal(value.upper(), bound_digits, Rounding::up) << ']';
}

}  // namespace oddsmith
