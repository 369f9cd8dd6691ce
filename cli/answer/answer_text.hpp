#pragma once

#include "cli/rules/game_command.hpp"
#include "cli/write/console.hpp"

namespace oddsmith::cli {

void write_text(Console& console, const Setup& setup, const Report& report);

// As CSV or Markdown: a row for each number.
void write_grid(Console& console, const Setup& setup, const Report& report);

}  // namespace oddsmith::cli
