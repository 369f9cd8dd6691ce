#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solver/number/rational.hpp"

namespace oddsmith::api {

// How often an opponent plays each column, from "uniform" or "NAME=P,...". Shares must sum to 1, and counts
// are scaled.
std::vector<Rational> parse_habits(std::string_view text, const std::vector<std::string>& columns);

}  // namespace oddsmith::api
