#pragma once

#include <span>
#include <string>
#include <string_view>

namespace oddsmith::api {

// "; did you mean 'players'?" if one of the names is close to the word, else nothing.
std::string did_you_mean(std::string_view word, std::span<const std::string> names);

}  // namespace oddsmith::api
