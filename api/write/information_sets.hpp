// The strategies of a game with hidden information, in each form. With no sets, nothing is written.
#pragma once

#include <span>

#include "api/forms/document.hpp"
#include "api/forms/grid.hpp"
#include "api/read/game/strategy_names.hpp"
#include "solver/dp/answer.hpp"

namespace oddsmith::api {

// The member "information_sets".
void describe(Document& document, std::span<const InformationSet> sets);

// A row for each move.
void write_grid(Grid& grid, std::span<const InformationSet> sets);

// A chart for each player, to be read from the top as play goes on.
void write_text(Printer& printer, std::span<const InformationSet> sets, const StrategyNames& names);

}  // namespace oddsmith::api
