#pragma once

#include "cli/rules/invocation.hpp"
#include "cli/write/console.hpp"

namespace oddsmith::cli {

// Shows one answer in the form that the console wants.
void show_answer(const Invocation& invocation, const Setup& setup, const Report& report, Console& console);

ExitCode run_answer(const Invocation& invocation, Console& console);
ExitCode run_table(const Invocation& invocation, Console& console);

// Checks the rules, and what the console wants of the answer, before any work is done.
Setup set_up_answer(const Invocation& invocation, Console& console);

}  // namespace oddsmith::cli
