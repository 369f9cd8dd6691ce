#pragma once

#include "cli/read/text_file.hpp"
#include "models/matrix/rules.hpp"

namespace oddsmith {

// Lines such as "paper beats rock, spock". The options are in the order of their first mention.
MatrixRules read_beats(TextFile& file);

}  // namespace oddsmith
