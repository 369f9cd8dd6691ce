#include "api/forms/figures.hpp"

#include <fmt/format.h>

#include <cmath>

#include "solver/number/format.hpp"

namespace oddsmith::api {
namespace {

std::string outward(const Value& value, int digits, const char* separator) {
  return to_decimal(value.lower(), digits, Rounding::down) + separator +
         to_decimal(value.upper(), digits, Rounding::up);
}

std::string ends_of(std::string_view digits) {
  return digits.size() <= 9 ? std::string(digits)
                            : fmt::format("{}…{}", digits.substr(0, 5), digits.substr(digits.size() - 3));
}

}  // namespace

std::string in_full(const Value& value, int digits) {
  return value.is_exact() ? to_string(value.exact()) : outward(value, digits, " ");
}

std::string as_got(const Value& value, std::optional<int> digits) {
  if (!digits) return in_full(value);
  return value.is_exact() ? to_decimal(value.exact(), *digits) : in_full(value, *digits);
}

std::string in_brief(const Value& value, std::size_t width) {
  if (!value.is_exact()) return outward(value, 10, "..");
  std::string whole = to_string(value.exact());
  if (whole.size() <= width) return whole;
  const std::size_t slash = whole.find('/');
  if (slash == std::string::npos) return ends_of(whole);
  return ends_of(whole.substr(0, slash)) + '/' + ends_of(whole.substr(slash + 1));
}

std::string as_percent(const Value& value, int digits) {
  const std::string text = to_decimal(value.middle() * 100, digits);
  const Rational least_shown = ratio(1, power(10, digits));
  if (value.upper() > 0 && text == to_decimal(0, digits)) return '<' + to_decimal(least_shown, digits) + '%';
  if (value.lower() < 1 && text == to_decimal(100, digits))
    return '>' + to_decimal(100 - least_shown, digits) + '%';
  return text + '%';
}

std::string as_decimal(const Value& value, std::optional<int> digits) {
  if (digits) return to_decimal(value.middle(), *digits);
  const double nearest = value.approx();
  return std::isfinite(nearest) ? fmt::format("{}", nearest) : to_decimal(value.middle(), 0);
}

std::string as_short_decimal(const Value& value, int digits) {
  const std::size_t exponent = to_decimal(abs(value.middle()), 0, Rounding::down).size() - 1;
  if (exponent < 20) return as_decimal(value, digits);
  return fmt::format("{}e+{}", to_decimal(value.middle() / Rational(power(10, exponent)), digits), exponent);
}

std::string bar(double share, std::size_t width) {
  std::string text;
  for (long cells = std::lround(share * static_cast<double>(width)); cells > 0; --cells) text += "█";
  return text;
}

}  // namespace oddsmith::api
