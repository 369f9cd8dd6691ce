#pragma once

#include "api/games/report.hpp"
#include "api/write/forms/printer.hpp"

namespace oddsmith::api {

void show_listing(Printer& printer, const Decks& listing);

}  // namespace oddsmith::api
