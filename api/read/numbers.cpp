#include "api/read/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "api/text/words.hpp"
#include "solver/error.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool all_digits(std::string_view text) {
  return text.find_first_not_of(decimal_digits) == std::string_view::npos;
}

// Typographic signs and spaces, and full-width digits, as ASCII.
std::string in_ascii(std::string_view text) {
  using Sign = std::pair<std::string_view, char>;
  constexpr std::array signs{Sign{"\u2212", '-'}, Sign{"\u2013", '-'}, Sign{"\u2011", '-'},
                             Sign{"\u00A0", ' '}, Sign{"\u202F", ' '}, Sign{"\u2009", ' '},
                             Sign{"\u2019", '\''}};
  std::string ascii;
  for (text = trimmed(text); !text.empty();) {
    const auto starts = [&](const auto& sign) { return text.starts_with(sign.first); };
    const std::span wide = std::span(signs).first((text[0] & 0x80) == 0 ? 0 : signs.size());
    if (const auto sign = std::ranges::find_if(wide, starts); sign != wide.end()) {
      ascii += sign->second;
      text.remove_prefix(sign->first.size());
    } else if (text.size() >= 3 && text.starts_with("\xEF\xBC")) {  // U+FF01.. are ! and what follows it
      ascii += static_cast<char>(' ' + (text[2] & 0x3F));
      text.remove_prefix(3);
    } else {
      ascii += text[0];
      text.remove_prefix(1);
    }
  }
  return ascii;
}

// The digits of 1,234,567 or of 1234567; nothing if the groups are not thousands.
std::optional<std::string> ungrouped(std::string_view text, char decimal_mark) {
  const std::size_t first = text.find_first_not_of(decimal_digits);
  if (first == std::string_view::npos) return std::string(text);
  const char separator = text[first];
  if (first == 0 || first > 3 || text[0] == '0' || separator == decimal_mark) return std::nullopt;
  std::string digits(text.substr(0, first));
  for (text.remove_prefix(first); !text.empty(); text.remove_prefix(4)) {
    if (text.size() < 4 || text[0] != separator || !all_digits(text.substr(1, 3))) return std::nullopt;
    digits += text.substr(1, 3);
  }
  return digits;
}

bool is_exponent(std::string_view text) {
  if (!text.starts_with('e') && !text.starts_with('E')) return false;
  text.remove_prefix(text.substr(1).starts_with('-') || text.substr(1).starts_with('+') ? 2 : 1);
  return !text.empty() && all_digits(text);
}

std::optional<std::string> plain_decimal(std::string_view text, char decimal_mark) {
  text = trimmed(text);
  const std::string_view sign = text.substr(0, text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  text.remove_prefix(sign.size());
  const std::string_view body = text.substr(0, text.find_first_not_of("0123456789.,' _"));
  const std::string_view exponent = text.substr(body.size());
  if (!exponent.empty() && !is_exponent(exponent)) return std::nullopt;

  const std::size_t mark = body.find(decimal_mark);
  const bool has_mark = mark != std::string_view::npos;
  const std::string_view decimals = has_mark ? body.substr(mark + 1) : "";
  const std::optional<std::string> whole = ungrouped(body.substr(0, mark), decimal_mark);
  if (!whole || !all_digits(decimals) || (whole->empty() && decimals.empty())) return std::nullopt;
  if (has_mark && decimal_mark == ',' && (whole->empty() || decimals.empty())) return std::nullopt;
  // Nobody groups the thousands of a number with an exponent.
  if (!exponent.empty() && !all_digits(body.substr(0, mark))) return std::nullopt;
  return std::string(sign).append(*whole).append(has_mark ? "." : "").append(decimals).append(exponent);
}

std::optional<std::string> plain_with(std::string_view text, char decimal_mark) {
  if (text.ends_with('%')) {
    const auto percent = plain_decimal(text.substr(0, text.size() - 1), decimal_mark);
    return percent ? std::optional(*percent + '%') : std::nullopt;
  }
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return plain_decimal(text, decimal_mark);
  const auto top = plain_decimal(text.substr(0, slash), decimal_mark);
  const auto bottom = plain_decimal(text.substr(slash + 1), decimal_mark);
  return top && bottom ? std::optional(*top + '/' + *bottom) : std::nullopt;
}

// A number read with each of the two decimal marks.
struct ByEitherMark {
  explicit ByEitherMark(std::string_view text) {
    const std::string ascii = in_ascii(text);
    point = plain_with(ascii, '.');
    comma = plain_with(ascii, ',');
    has_comma = ascii.find(',') != std::string::npos;
    // No percentage is in the thousands.
    if (differ() && ascii.ends_with('%')) (has_comma ? point : comma).reset();
  }

  bool differ() const { return point && comma && *point != *comma; }

  std::optional<std::string> point;
  std::optional<std::string> comma;
  bool has_comma = false;
};

[[noreturn]] void fail_as_ambiguous(std::string_view text, const ByEitherMark& readings) {
  throw InputError(
      fmt::format("{} could be {} or {}; write it without a thousands separator, or with another "
                  "number of decimals than three",
                  cited(text), *readings.point, *readings.comma));
}

}  // namespace

std::optional<std::int64_t> whole_value(const std::optional<std::string>& plain) {
  if (!plain || plain->ends_with('%')) return std::nullopt;
  const std::optional<Rational> value = parse_rational(*plain);
  if (!value || denominator(*value) != 1 || bit_length(numerator(*value)) > 63) return std::nullopt;
  return numerator(*value).convert_to<std::int64_t>();
}

DecimalMark mark_shown_by(std::string_view text) {
  if (text.find_first_of(".,") == std::string_view::npos) return DecimalMark::unknown;
  const ByEitherMark readings(text);
  if (readings.point.has_value() == readings.comma.has_value()) return DecimalMark::unknown;
  return readings.point ? DecimalMark::point : DecimalMark::comma;
}

bool looks_like_number(std::string_view text) {
  if (parse_integer(text)) return true;
  const ByEitherMark readings(text);
  return readings.point || readings.comma;
}

std::optional<std::string> plain_number(std::string_view text, DecimalMark mark) {
  const ByEitherMark readings(text);
  if (!readings.differ()) return readings.point ? readings.point : readings.comma;
  if (mark == DecimalMark::point || (!readings.has_comma && mark != DecimalMark::comma))
    return readings.point;
  if (readings.has_comma && mark != DecimalMark::unknown) return readings.comma;
  fail_as_ambiguous(text, readings);
}

std::optional<Rational> parse_number(std::string_view text, DecimalMark mark) {
  if (const auto whole = parse_integer(text)) return Rational(*whole);
  const std::optional<std::string> plain = plain_number(text, mark);
  return plain ? parse_rational(*plain) : std::nullopt;
}

std::optional<std::int64_t> parse_whole(std::string_view text, DecimalMark mark) {
  if (const auto whole = parse_integer(text)) return whole;
  const ByEitherMark readings(text);
  const auto by_point = whole_value(readings.point);
  const auto by_comma = whole_value(readings.comma);
  if (!by_point || !by_comma || by_point == by_comma) return by_point ? by_point : by_comma;
  // 10,000 or 10.000
  if (readings.has_comma && mark != DecimalMark::comma && mark != DecimalMark::likely_comma) return by_point;
  if (!readings.has_comma && mark != DecimalMark::unknown)
    return mark == DecimalMark::point ? by_point : by_comma;
  fail_as_ambiguous(text, readings);
}

long double last_place(std::string_view plain) {
  if (plain.find('/') != std::string_view::npos) return 0;
  const std::string_view number = plain.substr(0, plain.find('%'));
  const std::string_view mantissa = number.substr(0, number.find_first_of("eE"));
  std::int64_t exponent = mantissa == number ? 0 : *parse_integer(number.substr(mantissa.size() + 1));
  exponent -= std::ssize(mantissa.substr(std::min(mantissa.find('.'), mantissa.size() - 1) + 1));
  return std::pow(10.0L, std::min<std::int64_t>(exponent - (number == plain ? 0 : 2), 400));
}

bool counts_up(std::span<const std::string> cells) {
  if (cells.size() < 2) return false;
  std::int64_t next = parse_whole(cells[0], DecimalMark::point) == 0 ? 0 : 1;
  return std::ranges::all_of(
      cells, [&](const std::string& cell) { return parse_whole(cell, DecimalMark::point) == next++; });
}

std::optional<std::pair<std::string_view, std::string_view>> split_pair(std::string_view text) {
  const bool is_bracketed = text.starts_with('(') && text.ends_with(')');
  if (is_bracketed) text = text.substr(1, text.size() - 2);
  const std::size_t at = text.find_first_of(std::ranges::count(text, ',') == 1 ? "," : "/;");
  if (at == std::string_view::npos) return std::nullopt;
  const std::pair halves(trimmed(text.substr(0, at)), trimmed(text.substr(at + 1)));
  const bool is_decimal =
      !is_bracketed && halves.second.starts_with('0') && has_digit(halves.second.substr(1, 1));
  const bool is_pair = looks_like_number(halves.first) && looks_like_number(halves.second) && !is_decimal &&
                       halves.first.ends_with('%') == halves.second.ends_with('%');
  return is_pair ? std::optional(halves) : std::nullopt;
}

bool may_be_mistyped(std::string_view text) {
  if (text.empty() || looks_like_number(text)) return false;
  return text.find_first_not_of("0123456789OolI.,+-?") == std::string_view::npos ||
         all_digits(text.substr(0, 1)) || text[0] == '-' ||
         is_among(ascii_lower(text), "nan na n/a inf null none");
}

std::optional<bool> read_truth(std::string_view text) {
  if (text.size() < 2 || text.size() > 5 || text[0] < 'A') return std::nullopt;
  const std::string word = ascii_lower(text);
  return is_among(word, "true yes false no") ? std::optional(word == "true" || word == "yes") : std::nullopt;
}

}  // namespace oddsmith::api
