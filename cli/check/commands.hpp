#pragma once

#include "cli/rules/invocation.hpp"
#include "cli/write/console.hpp"

namespace oddsmith::cli {

ExitCode run_simulate(const Invocation& invocation, Console& console);
ExitCode run_check(const Invocation& invocation, Console& console);

// The answer, with a simulation tested against it.
ExitCode run_cross_check(const Invocation& invocation, Console& console);

}  // namespace oddsmith::cli
