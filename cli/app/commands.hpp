// The commands that every game has, and their options.
#pragma once

#include <string>
#include <vector>

#include "cli/rules/invocation.hpp"
#include "cli/write/console.hpp"

namespace oddsmith::cli {

struct Command {
  std::string name;  // empty for the plain answer
  std::string usage;
  std::string summary;
  std::string example;
  std::vector<Option> options;
  ExitCode (*run)(const Invocation&, Console&);
};

// The plain answer comes first.
std::vector<Command> all_commands();

std::vector<Option> tool_options();

Catalogue all_games();

}  // namespace oddsmith::cli
