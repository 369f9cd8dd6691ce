#pragma once

#include <string>

#include "cli/rules/game_command.hpp"

namespace oddsmith::cli {

// For strategies that each pick a number, at states named by numbers such as "6-4". In JSON they become
// {player: {state: number}}. In text they become a grid, with a state's last number along the top.
Report with_choice_grid(Answer answer, const std::string& player, const std::string& heading);

}  // namespace oddsmith::cli
