// What `rps` and `matrix` show beyond an answer.
#pragma once

#include <optional>

#include "api/games/report.hpp"
#include "models/matrix/analysis.hpp"
#include "models/matrix/rules.hpp"

namespace oddsmith::api {

struct MatrixFindings final : Section {
  std::shared_ptr<const matrix::Rules> rules;
  Equilibrium optimum;
  std::optional<matrix::Analysis> analysis;
  std::optional<matrix::Exploitation> against;

  void describe(Document& document) const override;
  void print(Printer& printer) const override;
  void tabulate(Grid& grid) const override;

  // For each option of one side that is never played, what it would cost.
  std::vector<std::string> cost_remarks(Side side) const;
};

// Who beats whom, for Graphviz.
std::string dot_graph(const matrix::Rules& rules, const Equilibrium& optimum);

}  // namespace oddsmith::api
