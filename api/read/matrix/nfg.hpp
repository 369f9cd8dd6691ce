#pragma once

#include "api/read/text_file.hpp"
#include "models/matrix/rules.hpp"

namespace oddsmith::api {

// Gambit's strategic form, version 1, for two players and a constant sum. The payoffs are the first player's.
matrix::Rules read_nfg(TextFile& file);

}  // namespace oddsmith::api
