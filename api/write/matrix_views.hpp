// What `rps` and `matrix` show beyond an answer.
#pragma once

#include <string>
#include <vector>

#include "api/games/report.hpp"
#include "api/write/forms/grid.hpp"
#include "api/write/forms/json_writer.hpp"

namespace oddsmith::api {

// Members of the answer's object, paragraphs of its text, and rows of its grid.
void write_json(JsonWriter& json, const MatrixFindings& findings);
void write_text(Printer& printer, const MatrixFindings& findings);
void write_grid(Grid& grid, const MatrixFindings& findings);

// For each option of one side that is never played, what it would cost.
std::vector<std::string> cost_remarks(const MatrixFindings& findings, Side side);

// Who beats whom, for Graphviz.
std::string dot_graph(const matrix::Rules& rules, const Equilibrium& optimum);

}  // namespace oddsmith::api
