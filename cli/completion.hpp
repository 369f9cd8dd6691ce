#pragma once

#include <span>
#include <string>
#include <vector>

namespace oddsmith::cli {

// What the last of these words could become. Nothing where a file's name or a number belongs.
std::vector<std::string> completions(std::span<const std::string> words);

}  // namespace oddsmith::cli
