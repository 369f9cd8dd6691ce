#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "solver/number/rational.hpp"

namespace oddsmith {

inline constexpr int max_exponent = 10'000;

// Reads 7, -0.25, .5, 1e-3, 2/3 or 55% exactly; nothing if the text is none of these.
// Throws LimitError for an exponent past max_exponent.
std::optional<Rational> parse_rational(std::string_view text);

// Reads decimal digits with an optional sign; nothing for other text or past 64 bits.
std::optional<std::int64_t> parse_integer(std::string_view text);

}  // namespace oddsmith
