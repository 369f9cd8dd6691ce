// For front ends whose users type their settings as text, in a shell or an address.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "api/ask/request.hpp"

namespace oddsmith::api {

// Options as they were typed, in order: each a name, and its text ("true" for a switch).
using Typed = std::vector<std::pair<std::string, std::string>>;

// `vary=RULE=A,B` gives a table an axis, as a range such as `players=8..18` does.
const Option& vary_option();

// `open` is asked for what an option that takes a file names, and may refuse.
Request typed_request(const std::string& game, Command command, const Typed& typed,
                      const std::function<Source(const std::string&)>& open);

}  // namespace oddsmith::api
