#pragma once

#include "api/read/text_file.hpp"
#include "models/matrix/rules.hpp"

namespace oddsmith::api {

// Lines such as "paper beats rock, spock" or "Fire melts Ice". The options are in the order of their first
// mention.
matrix::Rules read_beats(TextFile& file, std::vector<Message>& notes);

}  // namespace oddsmith::api
