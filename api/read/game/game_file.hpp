#pragma once

#include "api/read/text_file.hpp"
#include "models/graph/rules.hpp"

namespace oddsmith::api {

inline constexpr std::string_view game_format = "oddsmith-game/1";

// Reads one state at a time. Errors name the file, the line and the state.
graph::Rules read_game(TextFile& file);

}  // namespace oddsmith::api
