#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cli/rules/option.hpp"

namespace oddsmith::cli {

// Sorts the words of a command line into options, in the order typed, leaving their values as text.
// `elsewhere` explains an unknown option, given its name, if it belongs to another command.
Given parse_arguments(std::span<const std::string> words, std::span<const Option> options,
                      const std::function<std::string(const std::string&)>& elsewhere);

}  // namespace oddsmith::cli
