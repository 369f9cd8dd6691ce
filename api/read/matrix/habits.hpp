#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "solver/message.hpp"
#include "solver/number/rational.hpp"

namespace oddsmith::api {

// How often an opponent plays each column, from "uniform" or "NAME=P,...". Shares or counts that do not sum
// to 1 are scaled, with a note.
std::vector<Rational> parse_habits(std::string_view text, const std::vector<std::string>& columns,
                                   std::vector<Message>& notes);

}  // namespace oddsmith::api
