// The ways of writing one number.
#pragma once

#include <optional>
#include <string>

#include "solver/number/value.hpp"

namespace oddsmith::api {

// "8/15", or "lower upper".
std::string in_full(const Value& value, int digits = bound_digits);

// A number alone: in_full(), or a decimal if digits are given.
std::string as_got(const Value& value, std::optional<int> digits);

// For a column of text: "8/15", "20836…1435/27082…5776" or "0.5720021634..0.5720021635".
std::string in_brief(const Value& value, std::size_t width);

// "53.33%". Only what is certain shows as 0% or 100%; the nearly so is "<0.01%" or ">99.99%".
std::string as_percent(const Value& value, int digits);

// With these decimals; if none are given, the shortest that reads back as the nearest double.
std::string as_decimal(const Value& value, std::optional<int> digits);

// For a column of text: past 20 whole digits, as "1.25e+400".
std::string as_short_decimal(const Value& value, int digits);

// A bar as long as this share of `width`.
std::string bar(double share, std::size_t width);

}  // namespace oddsmith::api
