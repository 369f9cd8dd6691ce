#include "python/native/floats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/number/parse.hpp"

namespace oddsmith::python {
namespace {

constexpr std::ptrdiff_t most_typed_digits = 12;
constexpr double least_too_large = 100;
constexpr std::int64_t most_denominator = 1'000'000;
constexpr std::int64_t inverse_tolerance = 100'000'000'000'000;

std::ptrdiff_t significant_digits(std::string_view decimal) {
  decimal = decimal.substr(0, decimal.find('e'));
  decimal = decimal.substr(0, decimal.find_last_not_of("0.") + 1);
  decimal.remove_prefix(std::min(decimal.find_first_not_of("-0."), decimal.size()));
  return std::ssize(decimal) - std::ranges::count(decimal, '.');
}

// The fraction with the least denominator near a positive number. Its continued fraction is the part that
// those of the interval's ends share, and then the least whole number that lies between what is left of them.
std::optional<Rational> simplest_near(const Rational& number) {
  Integer low_top = numerator(number) * (inverse_tolerance - 1);
  Integer high_top = numerator(number) * (inverse_tolerance + 1);
  Integer low_bottom = denominator(number) * inverse_tolerance;
  Integer high_bottom = low_bottom;
  std::pair<std::int64_t, std::int64_t> tops{0, 1};  // of the last two convergents
  std::pair<std::int64_t, std::int64_t> bottoms{1, 0};
  for (Integer whole; bottoms.second <= most_denominator;) {
    mpz_fdiv_qr(raw(whole), raw(low_top), raw(low_top), raw(low_bottom));
    if (whole > most_denominator) break;
    mpz_submul(raw(high_top), raw(whole), raw(high_bottom));
    const bool is_last = low_top == 0 || high_top >= high_bottom;
    const std::int64_t term = whole.convert_to<std::int64_t>() + (is_last && low_top != 0 ? 1 : 0);
    tops = {tops.second, term * tops.second + tops.first};
    bottoms = {bottoms.second, term * bottoms.second + bottoms.first};
    if (is_last && bottoms.second <= most_denominator) return ratio(tops.second, bottoms.second);
    low_top.swap(high_bottom);  // the reciprocals of what is left
    low_bottom.swap(high_top);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Rational> meant_by(double number) {
  const std::string printed = fmt::format("{}", number);
  if (significant_digits(printed) > most_typed_digits && std::abs(number) < least_too_large) {
    if (const std::optional<Rational> simple = simplest_near(from_float(std::abs(number))))
      return number < 0 ? -*simple : *simple;
  }
  return parse_rational(printed);
}

}  // namespace oddsmith::python
