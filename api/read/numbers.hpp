// Numbers as people write them: 0,58 and −2, 1 234,5 and 77,2 %.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "solver/number/rational.hpp"

namespace oddsmith::api {

// What a file has shown of its decimal mark. It matters only for numbers like 1,234 and 1.234.
enum class DecimalMark : std::uint8_t {
  unknown,
  point,
  comma,
  likely_comma,  // no number shows it, but semicolons separate the cells
};

// The mark that this number cannot but have, or `unknown`.
DecimalMark mark_shown_by(std::string_view text);

bool looks_like_number(std::string_view text);

// The number as parse_rational reads it, with the digits as written; nothing if it is no number.
// Throws InputError where it could mean two things.
std::optional<std::string> plain_number(std::string_view text, DecimalMark mark);

// The same, as its exact value. Throws LimitError for a huge exponent.
std::optional<Rational> parse_number(std::string_view text, DecimalMark mark);

// Of a plain number: its value if that is whole and fits, and the worth of its last digit, or 0 for a
// fraction.
std::optional<std::int64_t> whole_value(const std::optional<std::string>& plain);
long double last_place(std::string_view plain);

// For a place where only a whole number can stand, so that 2,926 and 2.926 are both 2926. It also takes
// 12.0 and 1e6. Nothing for other text, or past 64 bits.
std::optional<std::int64_t> parse_whole(std::string_view text, DecimalMark mark);

// Whether two or more cells run 0, 1, 2... or 1, 2, 3..., as an index does.
bool counts_up(std::span<const std::string> cells);

// The two halves of 8,2 or (2, -2) or 8/2, if both are numbers. 8,05 is no pair.
std::optional<std::pair<std::string_view, std::string_view>> split_pair(std::string_view text);

// Whether this is no number, but may be meant for one: O, 1l, 3..5, NaN.
bool may_be_mistyped(std::string_view text);

// true, false, yes or no, in any case.
std::optional<bool> read_truth(std::string_view text);

}  // namespace oddsmith::api
