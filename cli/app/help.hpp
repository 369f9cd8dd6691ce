#pragma once

#include <span>
#include <string>

#include "cli/app/commands.hpp"

namespace oddsmith::cli {

// "--threshold N", and what it means.
std::string term_of(const Option& option);
std::string explanation_of(const Option& option);

// What bare `oddsmith` prints.
void write_overview(Console& console, std::span<const Command> commands, const Catalogue& catalogue);

// For a command, with the rules of a game if one was named.
void write_help(Console& console, const Command& command, const GameCommand* game);
void write_help(Console& console, const Tool& tool);

}  // namespace oddsmith::cli
