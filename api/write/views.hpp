// Each kind of result, as members of a document, as text or a grid, and as a chart.
#pragma once

#include "api/ask/result.hpp"
#include "api/forms/chart.hpp"
#include "api/forms/document.hpp"
#include "api/forms/printer.hpp"

namespace oddsmith::api {

void describe(Document& document, const Solved& solved);
void describe(Document& document, const Table& table);
void describe(Document& document, const Simulation& simulation);
void describe(Document& document, const Check& check);

void show(Printer& printer, const Result& result, const Solved& solved);
void show(Printer& printer, const Result& result, const Table& table);
void show(Printer& printer, const Result& result, const Simulation& simulation);
void show(Printer& printer, const Result& result, const Check& check);

// A distribution if there are any (the one that `get` names, else the first); else what `get` names; else the
// opening strategies; else the outcomes.
Chart chart_of(const Result& result, const Solved& solved);
// Of two axes, a short one gives several lines, and else the second gives the rows of a heat map.
Chart chart_of(const Result& result, const Table& table);
Chart chart_of(const Result& result, const Simulation& simulation);
// Observed beside expected.
Chart chart_of(const Result& result, const Check& check);

// Throws InputError if a table with so many axes cannot be drawn.
void require_drawable_axes(std::size_t count);

}  // namespace oddsmith::api
