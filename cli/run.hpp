#pragma once

#include <span>
#include <string>

#include "cli/console.hpp"

namespace oddsmith::cli {

// Carries out a command line, given without the program's name, or says on stderr why not.
ExitCode run(std::span<const std::string> words);

}  // namespace oddsmith::cli
