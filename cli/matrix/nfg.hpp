#pragma once

#include "cli/read/text_file.hpp"
#include "models/matrix/rules.hpp"

namespace oddsmith::cli {

// Gambit's strategic form, version 1, for two players and a constant sum. The payoffs are the first player's.
matrix::Rules read_nfg(TextFile& file);

}  // namespace oddsmith::cli
