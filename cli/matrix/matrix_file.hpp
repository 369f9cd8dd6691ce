#pragma once

#include "cli/matrix/win_rates.hpp"

namespace oddsmith {

// A table, JSON, a .nfg file or a list of who beats whom: the content says which.
MatrixRules read_matrix(TextFile& file);

// A match-up chart, as a table or as JSON.
MatchUps read_win_rates(TextFile& file);

}  // namespace oddsmith
