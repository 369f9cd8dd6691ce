#pragma once

#include <span>
#include <string>

#include "api/ask/typed_request.hpp"
#include "cli/commands.hpp"

namespace oddsmith::cli {

// Sorts the words of a command line into options, in the order typed, leaving their values as text.
api::Typed parse_arguments(std::span<const std::string> words, const Options& options);

}  // namespace oddsmith::cli
