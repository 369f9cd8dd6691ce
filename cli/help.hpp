#pragma once

#include <string>
#include <vector>

#include "api/forms/printer.hpp"
#include "cli/commands.hpp"

namespace oddsmith::cli {

// "--win elimination|parity", and what it means, with its default.
std::string term_of(const Option& option);
std::string explanation_of(const Option& option);

// Whole command lines.
std::vector<std::string> examples_of(const api::Entry& entry);

// The games, and then the tools.
std::vector<const api::Entry*> all_entries();

void write_overview(api::Printer& printer);
// Without a game, the help is for the command alone.
void write_help(api::Printer& printer, const ShellCommand& command, const api::GameEntry* game);
// For a tool, or `serve`. `general` are the options that it takes besides its own.
void write_help(api::Printer& printer, const api::Entry& tool, const Options& general);

}  // namespace oddsmith::cli
