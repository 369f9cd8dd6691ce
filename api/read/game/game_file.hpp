#pragma once

#include "api/read/game/strategy_names.hpp"
#include "api/read/text_file.hpp"
#include "models/graph/rules.hpp"

namespace oddsmith::api {

inline constexpr std::string_view game_format = "oddsmith-game/1";

struct GameFile {
  graph::Rules rules;
  StrategyNames names{};
};

// Reads JSON one state at a time, or an .efg file. Errors name the file, the line and the state.
GameFile read_game(TextFile& file);

}  // namespace oddsmith::api
