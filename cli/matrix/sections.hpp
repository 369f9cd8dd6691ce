// What `rps` and `matrix` show beyond an answer. The rules outlive each section.
#pragma once

#include <string>
#include <vector>

#include "cli/rules/game_command.hpp"
#include "models/matrix/analysis.hpp"
#include "models/matrix/rules.hpp"

namespace oddsmith::cli {

Section analysis_section(const matrix::Rules& rules, matrix::Analysis analysis);

// The column player of --against: "uniform", or "NAME=P,...".
std::vector<Rational> parse_habits(std::string_view text, const std::vector<std::string>& columns);

Section against_section(const matrix::Rules& rules, matrix::Exploitation exploitation);

// Who beats whom, for Graphviz.
std::string dot_graph(const matrix::Rules& rules, const Equilibrium& optimum);

}  // namespace oddsmith::cli
