#include "api/read/results/figure.hpp"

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

  bool is_whole() const { return value == std::floor(value); }

  // The writer's own doubles are allowed their error.
  RealRange range() const {
    const long double slack = step / 2 + std::abs(value) * 1e-15L;
    return {value - slack, value + slack};
  }
};

[[noreturn]] void fail_as_not(std::string_view wanted, std::string_view text) {
  throw InputError(message("{} should be {}", text.empty() ? "an empty cell" : cited(text), wanted));
}

Written read_written(std::string_view text, DecimalMark mark, std::string_view wanted) {
  const std::optional<std::string> plain = plain_number(text, mark);
  const std::optional<Rational> exact = plain ? parse_rational(*plain) : std::nullopt;
  if (!exact || !std::isfinite(to_double(*exact))) fail_as_not(wanted, text);
  return {to_double(*exact), last_place(*plain)};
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
    throw InputError(message("the rate {} needs a number of trials", cited(text)),
                     {message("give {trials=N}"), "a `trials` column"});
  }
  const auto all = static_cast<long double>(*trials);
  // A rate that was worked out in single precision is often written with more digits than it has.
  for (const long double error : {0.0F, std::numeric_limits<float>::epsilon()}) {
    const long double least = std::max(0.0L, std::ceil((rate->least - error) * all));
    const long double most = std::min(all, std::floor((rate->most + error) * all));
    if (least <= most) return {static_cast<std::uint64_t>(least), static_cast<std::uint64_t>(most)};
  }
  throw InputError(
      message("no count out of {} trials rounds to {}; check the number of trials", *trials, cited(text)));
}

std::uint64_t read_count(std::string_view text, DecimalMark mark) {
  const std::optional<std::int64_t> count = parse_whole(text, mark);
  if (count && *count >= 0 && static_cast<std::uint64_t>(*count) <= max_trials) return *count;
  if (looks_like_number(text) && parse_number(text, DecimalMark::point) > Rational(max_trials)) {
    throw LimitError(
        message("{} is past the limit of {} trials; check a part of them", cited(text), max_trials));
  }
  fail_as_not("a whole number, 0 or more", text);
}

std::optional<std::pair<std::uint64_t, std::uint64_t>> out_of(std::string_view text, DecimalMark mark) {
  const std::size_t start = text.find_first_of("/o");
  if (start == std::string_view::npos) return std::nullopt;
  const std::string_view rest = text.substr(start);
  if (!rest.starts_with('/') && !rest.starts_with("of ") && !rest.starts_with("out of ")) return std::nullopt;
  const auto count = parse_whole(text.substr(0, start), mark);
  const auto trials = parse_whole(rest.substr(rest.find_first_of("/f") + 1), mark);
  if (count < 0 || trials <= 0) return std::nullopt;
  return std::pair(*count, *trials);
}

Amount read_amount(std::string_view text, DecimalMark mark, Named named,
                   std::optional<std::uint64_t> trials) {
  const std::optional<std::int64_t> whole = parse_integer(text);
  if (named != Named::rate && whole >= 0 && static_cast<std::uint64_t>(*whole) <= max_trials)
    return {static_cast<std::uint64_t>(*whole)};
  if (named != Named::rate && (whole || is_grouped_count(text, mark))) return {read_count(text, mark)};
  if (const std::optional<bool> happened = read_truth(text)) return {*happened ? 1U : 0U};
  if (const auto part = out_of(text, mark); part && part->second == trials) return {part->first};
  const char* const wanted =
      named == Named::rate ? "a rate, such as 0.38 or 38%" : "a count, or a rate such as 38%";
  Written number = read_written(text, mark, wanted);
  // 40.0 may be a percentage, and 1.0 a rate where there are trials for it to be of.
  const bool may_be_share =
      number.value <= 100 && number.step < 1 && !holds_any(text, "e E") && (trials || number.value > 1);
  const bool is_count = named == Named::count || (named == Named::neither && !may_be_share);
  if (is_count && number.is_whole() && !text.ends_with('%')) return {read_count(text, mark)};
  if (number.value > 1 && named != Named::rate && !text.ends_with('%'))
    throw InputError(cited(text) + " could be a count or a percentage; write a whole number, or add %");
  if (number.value < 0 || number.value > 1) fail_as_not(wanted, text);
  if (number.step >= 1) number.step = 0.01L;  // a bare 0 or 1 is what is left of 0.00 or 1.00
  return {0, number.range(), std::string(text)};
}

RealRange read_mean(std::string_view text, DecimalMark mark, long double step_of_whole) {
  Written mean = read_written(text, mark, "a number");
  if (mean.is_whole() && mean.step <= 1 && std::abs(mean.value) < 100)
    mean.step = std::min(mean.step, step_of_whole);
  return mean.range();
}

RealRange read_payoff(std::string_view text, DecimalMark mark) {
  if (const auto whole = parse_integer(text))
    return {static_cast<long double>(*whole), static_cast<long double>(*whole)};
  const std::optional<Rational> value =
      text.size() > 300 || holds_any(text, "e E") ? parse_number(text, mark) : std::nullopt;
  if (text != "inf" && text != "-inf" && (!value || std::isfinite(to_double(*value)))) {
    const Written payoff = read_written(text, mark, "a number");
    return payoff.is_whole() ? RealRange{payoff.value, payoff.value} : payoff.range();
  }
  constexpr long double largest = std::numeric_limits<double>::max();
  return text.starts_with('-') ? RealRange{-HUGE_VALL, -largest} : RealRange{largest, HUGE_VALL};
}

std::optional<std::int64_t> whole_measure(std::string_view text, DecimalMark mark) {
  const std::optional<std::int64_t> whole = parse_integer(text);
  return whole ? whole : whole_value(plain_number(text, mark));
}

std::int64_t read_measure(std::string_view text, DecimalMark mark) {
  const std::optional<std::int64_t> value = whole_measure(text, mark);
  if (!value) fail_as_not("a whole number", text);
  return *value;
}

}  // namespace oddsmith::api
