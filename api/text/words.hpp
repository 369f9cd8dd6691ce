#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::api {

// Without the spaces at either end, no-break and zero-width ones included.
std::string_view trimmed(std::string_view text);

// With an ordinary space for each no-break one, but those that group a number's digits.
std::string with_plain_spaces(std::string_view text);

// For finding English words. Every byte keeps its place.
std::string ascii_lower(std::string_view text);

// The same for two texts that differ only in case, in width, or in how their accents are encoded.
std::string case_folded(std::string_view text);

// What is compared of a name: "Attacker Losses", "attacker-losses" and "attackerLosses" are all the same.
std::string name_key(std::string_view name);

// Whether the word is one of these, which spaces separate.
bool is_among(std::string_view word, std::string_view words);
// Whether the text holds one of them.
bool holds_any(std::string_view text, std::string_view words);
bool has_digit(std::string_view text);

// For a message: in single quotes, cut short if long, and with no control codes.
std::string cited(std::string_view text);

// What spaces and tabs separate.
std::vector<std::string_view> words_of(std::string_view line);

// The parts of a list, without the spaces that follow its separators.
std::vector<std::string> split(std::string_view text, char separator);
std::string joined(std::span<const std::string> parts, std::string_view separator);

}  // namespace oddsmith::api
