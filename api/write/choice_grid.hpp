#pragma once

#include "api/games/report.hpp"
#include "api/write/forms/json_writer.hpp"
#include "api/write/forms/printer.hpp"

namespace oddsmith::api {

// The member "strategies": {player: {state: number}}.
void write_json(JsonWriter& json, const ChoiceGrid& choices);

void write_text(Printer& printer, const ChoiceGrid& choices);

}  // namespace oddsmith::api
