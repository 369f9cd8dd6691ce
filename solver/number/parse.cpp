#include "solver/number/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <string>

#include "solver/error.hpp"

namespace oddsmith {
namespace {

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

bool take(std::string_view& text, char wanted) {
  if (!text.starts_with(wanted)) return false;
  text.remove_prefix(1);
  return true;
}

bool take_minus(std::string_view& text) { return !take(text, '+') && take(text, '-'); }

std::string_view without_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

std::optional<Rational> parse_decimal(std::string_view text) {
  text = without_spaces(text);
  const bool negative = take_minus(text);
  std::string digits(take_digits(text));
  const std::string_view decimals = take(text, '.') ? take_digits(text) : std::string_view();
  digits += decimals;
  if (digits.empty()) return std::nullopt;

  std::int64_t exponent = 0;
  if (take(text, 'e') || take(text, 'E')) {
    const bool downward = take_minus(text);
    const std::string_view written = take_digits(text);
    if (written.empty() || !text.empty()) return std::nullopt;
    exponent = parse_integer(written).value_or(max_exponent + 1);
    if (exponent > max_exponent) {
      throw LimitError(fmt::format("the exponent {:.24} is past the limit of {}; choose other units", written,
                                   max_exponent));
    }
    if (downward) exponent = -exponent;
  }
  if (!text.empty()) return std::nullopt;

  Integer mantissa;
  mpz_set_str(raw(mantissa), digits.c_str(), 10);
  if (negative) mantissa = -mantissa;
  exponent -= std::ssize(decimals);
  return exponent < 0 ? ratio(mantissa, power(10, -exponent)) : Rational(mantissa * power(10, exponent));
}

}  // namespace

std::optional<Rational> parse_rational(std::string_view text) {
  if (const auto whole = parse_integer(text)) return Rational(*whole);
  text = without_spaces(text);
  if (text.ends_with('%')) {
    const auto percent = parse_decimal(text.substr(0, text.size() - 1));
    return percent ? std::optional(*percent / 100) : std::nullopt;
  }
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return parse_decimal(text);
  const auto short_top = parse_integer(text.substr(0, slash));
  if (const auto short_bottom = parse_integer(text.substr(slash + 1)); short_top && short_bottom > 0) {
    Rational fraction;
    mpq_set_si(raw(fraction), *short_top, *short_bottom);
    mpq_canonicalize(raw(fraction));
    return fraction;
  }
  const auto top = parse_decimal(text.substr(0, slash));
  const auto bottom = parse_decimal(text.substr(slash + 1));
  if (!top || !bottom || *bottom == 0) return std::nullopt;
  return *top / *bottom;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (take(text, '+') && text.starts_with('-')) return std::nullopt;
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace oddsmith
