#pragma once

#include <span>

#include "cli/app/commands.hpp"

namespace oddsmith::cli {

// In roff, from the same options as the help.
void write_man_page(Console& console, std::span<const Command> commands, const Catalogue& catalogue);

}  // namespace oddsmith::cli
