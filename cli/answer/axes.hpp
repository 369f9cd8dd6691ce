// The rows of a table: every combination of the ranges and --vary lists that is a game.
#pragma once

#include <string>
#include <vector>

#include "cli/rules/game_command.hpp"

namespace oddsmith::cli {

inline constexpr std::size_t max_table_rows = 250'000;

struct Axis {
  std::string rule;
  std::vector<std::string> values;  // as they would be typed
};

struct Layout {
  std::vector<Axis> axes;  // the first varies slowest
  std::vector<Setup> rows;
  std::vector<std::vector<std::size_t>> places;  // each row's, on each axis
  std::string left_out;  // a note on the combinations that are no game, if there are any
};

// `given` has the rules as typed, in order, with each --vary among them under the name "vary".
Layout lay_out_table(const GameCommand& game, const Given& given, const Query& query);

}  // namespace oddsmith::cli
