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

// For a place where only a whole number can stand, so that 2,926 and 2.926 are both 2926. It also takes
// 12.0 and 1e6. Nothing for other text, or past 64 bits.
std::optional<std::int64_t> parse_whole(std::string_view text, DecimalMark mark);

// Whether two or more cells run 0, 1, 2... or 1, 2, 3..., as an index does.
bool counts_up(std::span<const std::string> cells);

}  // namespace oddsmith::api
