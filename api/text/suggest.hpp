#pragma once

#include <span>
#include <string>
#include <string_view>

namespace oddsmith::api {

// The name that is closest to the word, or nothing if none is close.
std::string nearest_name(std::string_view word, std::span<const std::string> names);

// "; did you mean 'players'?" for that name, or nothing.
std::string did_you_mean(std::string_view word, std::span<const std::string> names);

// Whether a word of three letters or more becomes the other when one letter is added, dropped, changed or
// swapped with the next. A digit is no letter.
bool is_typo_of(std::string_view word, std::string_view other);

}  // namespace oddsmith::api
