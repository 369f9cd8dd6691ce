#pragma once

#include "cli/read/text_file.hpp"
#include "models/matrix/rules.hpp"

namespace oddsmith::cli {

// Lines such as "paper beats rock, spock". The options are in the order of their first mention.
matrix::Rules read_beats(TextFile& file);

}  // namespace oddsmith::cli
