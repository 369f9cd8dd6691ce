#pragma once

#include "cli/rules/game_command.hpp"

namespace oddsmith::cli {

Tool rps_designs_tool();

}  // namespace oddsmith::cli
