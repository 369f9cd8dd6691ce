#pragma once

#include <string>
#include <string_view>

namespace oddsmith::cli {

// Without the spaces at either end, no-break and zero-width ones included.
std::string_view trimmed(std::string_view text);

// Of the same length in bytes. It knows the letters of ASCII and Latin-1, and plain Greek and Cyrillic ones.
std::string in_lower_case(std::string_view text);

// What is compared of a name: "Attacker Losses", "attacker-losses" and "attackerLosses" are all the same.
std::string name_key(std::string_view name);

// For a message: in single quotes, cut short if long, and with no control codes.
std::string cited(std::string_view text);

}  // namespace oddsmith::cli
