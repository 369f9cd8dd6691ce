// A match-up chart: each cell is the row's chance to beat the column.
#pragma once

#include "api/read/matrix/sheet.hpp"

namespace oddsmith::api {

// A blank, a number, or a score such as 6-4.
bool looks_like_win_rate(std::string_view text);

// The payoff is p(a, b) - p(b, a).
matrix::Rules read_match_ups(const TextFile& file, const Sheet& sheet, std::vector<Message>& notes);

// For each row of a square sheet, the column that has its name, or an abbreviation of it.
std::vector<std::size_t> matching_columns(const TextFile& file, const Sheet& sheet,
                                          const std::vector<std::string>& rows, std::vector<Message>& notes);

}  // namespace oddsmith::api
