#pragma once

#include "cli/rules/game_command.hpp"
#include "cli/write/console.hpp"

namespace oddsmith::cli {

// A distribution if there are any (the one that --get names, else the first); else what --get names; else
// the opening strategies; else the outcomes.
Chart chart_of(const Setup& setup, const Answer& answer, const Presentation& wanted);

}  // namespace oddsmith::cli
