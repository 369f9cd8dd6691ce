#include "api/read/results/figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "api/text/words.hpp"
#include "solver/error.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

struct Written {
  long double value = 0;
  long double step = 0;  // the worth of the last digit; 0 for a fraction
  bool percent = false;

  bool is_whole() const { return value == std::floor(value); }

  // The writer's own doubles are allowed their error.
  RealRange range() const {
    const long double slack = step / 2 + std::abs(value) * 1e-15L;
    return {value - slack, value + slack};
  }
};

[[noreturn]] void fail_as_not(std::string_view wanted, std::string_view text) {
  throw InputError(text.empty() ? fmt::format("it is empty, but should be {}", wanted)
                                : fmt::format("{} should be {}", cited(text), wanted));
}

Written read_written(std::string_view text, DecimalMark mark, std::string_view wanted) {
  const std::optional<std::string> plain = plain_number(text, mark);
  const std::optional<Rational> exact = plain ? parse_rational(*plain) : std::nullopt;
  if (!exact || !std::isfinite(to_double(*exact))) fail_as_not(wanted, text);
  Written written{.value = to_double(*exact), .percent = plain->ends_with('%')};
  if (plain->find('/') != std::string::npos) return written;

  const std::string_view number = std::string_view(*plain).substr(0, plain->find('%'));
  const std::string_view mantissa = number.substr(0, number.find_first_of("eE"));
  std::int64_t exponent = mantissa == number ? 0 : *parse_integer(number.substr(mantissa.size() + 1));
  if (const std::size_t point = mantissa.find('.'); point != std::string_view::npos) {
    exponent -= static_cast<std::int64_t>(mantissa.size() - point - 1);
  }
  written.step = std::pow(10.0L, std::min<std::int64_t>(exponent - (written.percent ? 2 : 0), 400));
  return written;
}

// Whether this is 5,312 where commas are no decimal marks, or 5.312 where they are.
bool is_grouped_count(std::string_view text, DecimalMark mark) {
  const bool decimal_comma = mark == DecimalMark::comma || mark == DecimalMark::likely_comma;
  return text.find(decimal_comma ? '.' : ',') != std::string_view::npos && parse_whole(text, mark) >= 1000;
}

}  // namespace

CountRange Amount::among(std::optional<std::uint64_t> trials) const {
  if (!rate) return {count, count};
  if (!trials) {
    throw InputError(message("the rate {} needs a number of trials", cited(rate->text)),
                     {message("give {trials=N}"), "a `trials` column"});
  }
  const auto all = static_cast<long double>(*trials);
  // A rate that was worked out in single precision is often written with more digits than it has.
  for (const long double error : {0.0F, std::numeric_limits<float>::epsilon()}) {
    const long double least = std::max(0.0L, std::ceil((rate->range.least - error) * all));
    const long double most = std::min(all, std::floor((rate->range.most + error) * all));
    if (least <= most) return {static_cast<std::uint64_t>(least), static_cast<std::uint64_t>(most)};
  }
  throw InputError(fmt::format("no count out of {} trials rounds to {}; check the number of trials", *trials,
                               cited(rate->text)));
}

std::uint64_t read_count(std::string_view text, DecimalMark mark) {
  const std::optional<std::int64_t> count = parse_whole(text, mark);
  if (count && *count >= 0 && static_cast<std::uint64_t>(*count) <= max_trials) return *count;
  if (looks_like_number(text) && parse_number(text, DecimalMark::point) > Rational(max_trials)) {
    throw LimitError(
        fmt::format("{} is past the limit of {} trials; check a part of them", cited(text), max_trials));
  }
  fail_as_not("a whole number, 0 or more", text);
}

Amount read_rate(std::string_view text, DecimalMark mark) {
  constexpr std::string_view wanted = "a rate, such as 0.38 or 38%";
  Written rate = read_written(text, mark, wanted);
  if (rate.value < 0 || rate.value > 1) fail_as_not(wanted, text);
  // A bare 0 or 1 is what is left of 0.00 or 1.00.
  if (rate.step >= 1) rate.step = 0.01L;
  return {.rate = Figure{std::string(text), rate.range()}};
}

Amount read_count_or_rate(std::string_view text, DecimalMark mark) {
  if (parse_integer(text) || is_grouped_count(text, mark)) return {read_count(text, mark)};
  constexpr std::string_view wanted = "a count, or a rate such as 0.38 or 38%";
  const Written number = read_written(text, mark, wanted);
  if (number.value < 0) fail_as_not(wanted, text);
  if (number.percent || (number.value <= 1 && number.step < 1)) return read_rate(text, mark);
  const bool has_exponent = text.find_first_of("eE") != std::string_view::npos;
  if (number.is_whole() && (number.step >= 1 || number.value > 100 || has_exponent))
    return {read_count(text, mark)};
  throw InputError(
      fmt::format("{} could be a count or a percentage; write a whole number for a count, and add % to a "
                  "percentage",
                  cited(text)));
}

RealRange read_mean(std::string_view text, DecimalMark mark) {
  return read_written(text, mark, "a number").range();
}

RealRange read_single(std::string_view text, DecimalMark mark) {
  if (const auto whole = parse_integer(text))
    return {static_cast<long double>(*whole), static_cast<long double>(*whole)};
  const Written payoff = read_written(text, mark, "a number");
  return payoff.is_whole() ? RealRange{payoff.value, payoff.value} : payoff.range();
}

RealRange read_payoff(std::string_view text, DecimalMark mark) {
  const bool is_long = text.size() > 300 || text.find_first_of("eE") != std::string_view::npos;
  const std::optional<Rational> value = is_long ? parse_number(text, mark) : std::nullopt;
  if (text != "inf" && text != "-inf" && (!value || std::isfinite(to_double(*value))))
    return read_single(text, mark);
  constexpr long double largest = std::numeric_limits<double>::max();
  constexpr long double infinity = std::numeric_limits<long double>::infinity();
  return text.starts_with('-') ? RealRange{-infinity, -largest} : RealRange{largest, infinity};
}

std::optional<std::int64_t> whole_measure(std::string_view text, DecimalMark mark) {
  if (const auto whole = parse_integer(text)) return whole;
  // Unlike a count, 2.500 may well be a mean.
  const std::optional<std::string> plain = plain_number(text, mark);
  const std::optional<Rational> value = plain ? parse_rational(*plain) : std::nullopt;
  if (!value || denominator(*value) != 1 || bit_length(numerator(*value)) > 63) return std::nullopt;
  return numerator(*value).convert_to<std::int64_t>();
}

std::int64_t read_measure(std::string_view text, DecimalMark mark) {
  const std::optional<std::int64_t> value = whole_measure(text, mark);
  if (!value) fail_as_not("a whole number", text);
  return *value;
}

std::optional<bool> read_truth(std::string_view text) {
  if (text.empty() || text.size() > 5 || parse_integer(text)) return std::nullopt;
  const std::string key = name_key(text);
  if (key == "true" || key == "yes") return true;
  if (key == "false" || key == "no") return false;
  return std::nullopt;
}

}  // namespace oddsmith::api
