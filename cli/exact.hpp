// `oddsmith exact`. It runs a user's Python script, so it is in no catalogue, and the server cannot offer it.
#pragma once

#include "cli/commands.hpp"

namespace oddsmith::cli {

// A limit of 0 in its query leaves that limit to the Python package.
const api::GameEntry& exact_entry();

// Those that it takes besides its own.
Options exact_options();

}  // namespace oddsmith::cli
