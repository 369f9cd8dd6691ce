// `oddsmith serve`. The server itself is a second program beside this one, or this one under its name.
#pragma once

#include <span>
#include <string>

#include "api/games/entry.hpp"

namespace oddsmith::cli {

inline constexpr const char* server_name = "oddsmith-serve";

const api::Entry& serve_entry();

// Defined only where this program is the server too.
int run_server(const std::vector<std::string>& words);

// Checks the options, and becomes the server.
[[noreturn]] void serve(std::span<const std::string> words);

}  // namespace oddsmith::cli
