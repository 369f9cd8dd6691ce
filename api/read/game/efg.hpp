// Gambit's extensive form, version 2: two players, a constant sum and perfect recall.
#pragma once

#include "api/read/game/game_file.hpp"

namespace oddsmith::api {

inline constexpr std::size_t max_efg_depth = 10'000;  // nodes on one path

// A state for each node, named after its line. What a player sees is his information set's number.
GameFile read_efg(TextFile& file);

}  // namespace oddsmith::api
