// Which rules are worth a reader's attention, and the titles of tables and pictures, which name those.
#pragma once

#include <string>

#include "api/ask/result.hpp"

namespace oddsmith::api {

// Each is the title that was asked for, or else a sentence that leaves out the rules at their defaults.
std::string title_of(const Result& result, const Setup& setup);
std::string title_of(const Result& result, const Table& table);

// The rules that a search found.
Options found_rules(const Table& table);

// Those, and the rules whose default changes from row to row, as the wolves do with the players.
Options unasked_rules(const Table& table);

// As it would be typed, or "-" if the row has no such rule.
std::string rule_in(const Setup& row, const Option* rule);

}  // namespace oddsmith::api
