#include "api/write/matrix_views.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>

#include "api/text/typeset.hpp"
#include "api/write/forms/figures.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::api {
namespace {

class AnalysisView {
 public:
  AnalysisView(const matrix::Rules& rules, const matrix::Analysis& analysis)
      : sides_{{{"row", rules.rows, analysis.unique.row, analysis.dominated.rows},
                {"column", rules.columns, analysis.unique.column, analysis.dominated.columns}}},
        symmetry_(analysis.symmetry) {}

  void write_json(JsonWriter& json) const {
    json.key("analysis").begin_object().key("unique").begin_object(Spacing::one_line);
    for (const OneSide& side : sides_) json.key(side.player).boolean(side.unique);
    json.end().key("dominated").begin_object();
    for (const OneSide& side : sides_) {
      json.key(side.player).begin_object();
      for (const Dominated& dominated : side.dominated) {
        json.key(side.names[dominated.option]).begin_object();
        for (const Share& share : dominated.by) json.key(side.names[share.option]).number(share.weight);
        json.end();
      }
      json.end();
    }
    json.end();
    if (symmetry_) {
      json.key("automorphisms").string(to_string(symmetry_->automorphisms));
      json.key("transitive").boolean(symmetry_->transitive);
    }
    json.end();
  }

  void write_grid(Grid& grid) const {
    const auto fact = [&](std::string_view name, std::string_view key, const std::string& text) {
      grid.figure("analysis").name(name).name(key).figure("").figure(text).end_row();
    };
    for (const OneSide& side : sides_) fact("unique", side.player, side.unique ? "true" : "false");
    if (symmetry_) {
      fact("automorphisms", "", to_string(symmetry_->automorphisms));
      fact("transitive", "", symmetry_->transitive ? "true" : "false");
    }
    for (const OneSide& side : sides_) {
      for (const Dominated& dominated : side.dominated) {
        for (const Share& share : dominated.by) {
          const Value weight = share.weight;
          grid.figure("dominated").name(side.player + '/' + side.names[dominated.option]);
          grid.name(side.names[share.option]).number(&weight).end_row();
        }
      }
    }
  }

  void write_text(Printer& printer) const {
    printer.line();
    printer.paragraph(uniqueness(), 2);
    if (sides_[0].dominated.empty() && sides_[1].dominated.empty())
      printer.paragraph("No option is dominated.", 2);
    for (const OneSide& side : sides_) {
      for (const Dominated& dominated : side.dominated) printer.paragraph(sentence(side, dominated), 2);
    }
    if (!symmetry_) return;
    printer.paragraph(fmt::format("The game has {} automorphism{}, and its options are {}.",
                                  in_brief(Rational(symmetry_->automorphisms), 40),
                                  symmetry_->automorphisms == 1 ? "" : "s",
                                  symmetry_->transitive ? "all alike" : "not all alike"),
                      2);
  }

 private:
  struct OneSide {
    std::string player;
    const std::vector<std::string>& names;
    bool unique;
    const std::vector<Dominated>& dominated;
  };

  std::string uniqueness() const {
    const auto& [row, column] = sides_;
    if (row.unique == column.unique) {
      return row.unique ? "Each player has just one optimal strategy."
                        : "Both players have other optimal strategies too.";
    }
    return fmt::format("The {} player has just one optimal strategy, and the {} player has others too.",
                       row.unique ? "row" : "column", row.unique ? "column" : "row");
  }

  static std::string sentence(const OneSide& side, const Dominated& dominated) {
    const bool is_mixture = dominated.by.size() > 1;
    std::vector<std::string> parts;
    for (const Share& share : dominated.by) {
      const std::string& name = side.names[share.option];
      parts.push_back(is_mixture ? fmt::format("{} ({})", name, in_brief(share.weight, 19)) : name);
    }
    return fmt::format("For the {} player, {} is {} dominated by {}{}.", side.player,
                       side.names[dominated.option], dominated.strictly ? "strictly" : "weakly",
                       is_mixture ? "a mixture of " : "", fmt::join(parts, ", "));
  }

  std::array<OneSide, 2> sides_;
  std::optional<matrix::Symmetry> symmetry_;
};

void write_exploitation(Printer& printer, const matrix::Exploitation& result, const std::string& response) {
  const auto line = [&](const std::string& label, const Rational& payoff) {
    return std::vector{"  " + label, in_brief(payoff, 31), as_decimal(payoff, printer.digits().value_or(2))};
  };
  printer.line();
  printer.paragraph("expected payoff against the given column player", 2);
  const std::vector lines{line("optimal strategy", result.optimal_payoff),
                          line("best response, " + shortened(printable(response), 32), result.best_payoff)};
  for (const std::string& text : in_columns(lines, {Align::left, Align::left, Align::right}))
    printer.line(text);
}

// A fraction if it is short, else three significant digits.
std::string rough_cost(const Rational& cost) {
  constexpr std::size_t width = 19;
  const double nearest = to_double(cost);
  const bool is_short = bit_length(numerator(cost)) + denominator_bits(cost) < 3 * width;
  return is_short || !std::isnormal(nearest) ? in_brief(cost, width) : fmt::format("about {:.3g}", nearest);
}

}  // namespace

void write_json(JsonWriter& json, const MatrixFindings& findings) {
  if (findings.analysis) AnalysisView(*findings.rules, *findings.analysis).write_json(json);
  if (const auto& against = findings.against) {
    json.key("against").begin_object().key("optimal_payoff").number(against->optimal_payoff);
    json.key("best_response").string(findings.rules->rows[against->best_response]);
    json.key("best_payoff").number(against->best_payoff).end();
  }
}

void write_text(Printer& printer, const MatrixFindings& findings) {
  if (findings.analysis) AnalysisView(*findings.rules, *findings.analysis).write_text(printer);
  if (const auto& against = findings.against)
    write_exploitation(printer, *against, findings.rules->rows[against->best_response]);
}

void write_grid(Grid& grid, const MatrixFindings& findings) {
  if (findings.analysis) AnalysisView(*findings.rules, *findings.analysis).write_grid(grid);
  if (const auto& against = findings.against) {
    const Value optimal = against->optimal_payoff;
    const Value best = against->best_payoff;
    grid.figure("against").name("optimal_payoff").name("").number(&optimal).end_row();
    grid.figure("against")
        .name("best_payoff")
        .name(findings.rules->rows[against->best_response])
        .number(&best)
        .end_row();
  }
}

std::vector<std::string> cost_remarks(const MatrixFindings& findings, Side side) {
  const std::vector<Rational>& strategy = side == Side::row ? findings.optimum.row : findings.optimum.column;
  const std::vector<Rational> costs = matrix::option_costs(findings.rules->payoffs, findings.optimum, side);
  std::vector<std::string> remarks(costs.size());
  for (std::size_t i = 0; i < costs.size(); ++i) {
    if (!strategy[i].is_zero()) continue;
    remarks[i] = "playing it would cost " + (costs[i].is_zero() ? "nothing" : rough_cost(costs[i]));
  }
  return remarks;
}

}  // namespace oddsmith::api
