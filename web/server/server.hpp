#pragma once

#include <string>

#include "web/server/scheduler.hpp"

namespace oddsmith::web {

// Prints the address, and serves the page and /api/ until the process ends. Throws InputError if it cannot
// listen there.
void serve(const std::string& host, int port, Allowance allowance);

}  // namespace oddsmith::web
