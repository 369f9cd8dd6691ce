#pragma once

#include "cli/rules/game_command.hpp"
#include "cli/write/json_writer.hpp"

namespace oddsmith::cli {

// The members "outcomes" and "expectations".
void write_quantities(JsonWriter& json, const Answer& answer);

// An answer's members, from "parameters" on.
void write_answer(JsonWriter& json, const Setup& setup, const Report& report, bool with_distributions);

}  // namespace oddsmith::cli
