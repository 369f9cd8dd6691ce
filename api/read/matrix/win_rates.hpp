// A match-up chart: each cell is the row's chance to beat the column.
#pragma once

#include "api/read/matrix/sheet.hpp"

namespace oddsmith::api {

struct MatchUps {
  matrix::Rules rules;           // the payoff is p(a, b) - p(b, a)
  std::size_t uneven_pairs = 0;  // whose two chances do not sum to 1
};

// A blank, a number from 0 to 1, or a score such as 6-4.
bool looks_like_win_rate(std::string_view text);

MatchUps read_match_ups(const TextFile& file, const Sheet& sheet);

}  // namespace oddsmith::api
