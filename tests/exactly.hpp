// Expected values, written as they are published.
#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "solver/number/format.hpp"
#include "solver/number/parse.hpp"
#include "solver/number/value.hpp"

namespace oddsmith {

inline Value exactly(std::string_view fraction) { return parse_rational(fraction).value(); }

// Whether the value, and all within its bounds, rounds to this decimal.
inline testing::AssertionResult rounds_to(const Value& value, std::string_view decimal) {
  const auto digits = static_cast<int>(decimal.size() - decimal.find('.') - 1);
  if (to_decimal(value.lower(), digits) == decimal && to_decimal(value.upper(), digits) == decimal) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << to_decimal(value.middle(), digits + 2) << " is not " << decimal;
}

}  // namespace oddsmith
