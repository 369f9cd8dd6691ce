#pragma once

#include <span>
#include <string>

#include "cli/rules/invocation.hpp"

namespace oddsmith::cli {

// Carries out a command line, given without the program's name. Refusals are thrown.
ExitCode run(std::span<const std::string> words);

}  // namespace oddsmith::cli
