#include <fmt/format.h>

#include "api/forms/figures.hpp"
#include "api/games/matrix/findings.hpp"
#include "api/text/typeset.hpp"

namespace oddsmith::api {
namespace {

// For use between quotes, where Graphviz reads backslashes and entities.
std::string dot_escaped(std::string_view name) {
  std::string text;
  for (const char c : printable(name)) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
    if (c == '&') text += "amp;";
  }
  return text;
}

// Adds a node for each option, and returns their quoted names.
std::vector<std::string> add_nodes(std::string& dot, std::string_view prefix,
                                   const std::vector<std::string>& options,
                                   const std::vector<Rational>& strategy) {
  std::vector<std::string> nodes;
  for (std::size_t i = 0; i < options.size(); ++i) {
    const std::string name = dot_escaped(std::string(prefix) + options[i]);
    nodes.push_back('"' + name + '"');
    const bool is_played = !strategy[i].is_zero();
    dot += fmt::format("  {} [label=\"{}\\n{}\"{}];\n", nodes.back(), name,
                       is_played ? as_percent(strategy[i], 2) : "never", is_played ? "" : ", style=dashed");
  }
  return nodes;
}

}  // namespace

// Where both players face the same game, one set of nodes serves both.
std::string dot_graph(const matrix::Rules& rules, const Equilibrium& optimum) {
  const bool shared = rules.rows == rules.columns && matrix::is_symmetric_game(rules.payoffs);
  std::string dot = "digraph beats {\n";
  const auto rows = add_nodes(dot, shared ? "" : "row: ", rules.rows, optimum.row);
  const auto columns = shared ? rows : add_nodes(dot, "column: ", rules.columns, optimum.column);

  std::vector<std::string> labels;
  labels.reserve(rules.payoffs.values.size());
  for (const Rational& payoff : rules.payoffs.values) {
    labels.push_back(abs(payoff) == 1 ? "" : fmt::format(" [label=\"{}\"]", in_brief(abs(payoff), 19)));
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < columns.size(); ++j) {
      const int sign = rules.payoffs(i, j).sign();
      if (sign == 0 || (sign < 0 && shared)) continue;
      dot += fmt::format("  {} -> {}{};\n", sign > 0 ? rows[i] : columns[j], sign > 0 ? columns[j] : rows[i],
                         labels[rules.payoffs.cell(i, j)]);
    }
  }
  return dot + "}\n";
}

}  // namespace oddsmith::api
