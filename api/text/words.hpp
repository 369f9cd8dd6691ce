#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::api {

// Without the spaces at either end, no-break and zero-width ones included.
std::string_view trimmed(std::string_view text);

// For finding English words. Every byte keeps its place.
std::string ascii_lower(std::string_view text);

// The same for two texts that differ only in case, in any script, or in how their accents are encoded.
std::string case_folded(std::string_view text);

// What is compared of a name: "Attacker Losses", "attacker-losses" and "attackerLosses" are all the same.
std::string name_key(std::string_view name);

// For a message: in single quotes, cut short if long, and with no control codes.
std::string cited(std::string_view text);

// What spaces and tabs separate.
std::vector<std::string_view> words_of(std::string_view line);

// The parts of a list, without the spaces that follow its separators.
std::vector<std::string> split(std::string_view text, char separator);

}  // namespace oddsmith::api
