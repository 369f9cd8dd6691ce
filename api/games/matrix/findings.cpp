#include "api/games/matrix/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

#include "api/forms/figures.hpp"
#include "api/text/typeset.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::api {
namespace {

std::string option_label(const std::string& name) { return "  " + shortened(printable(name), 48); }

std::string win_rate_text(const Rational& payoff, int digits) {
  return as_percent(Rational((payoff + 1) / 2), digits);
}

class AnalysisView {
 public:
  AnalysisView(const matrix::Rules& rules, const matrix::Analysis& analysis)
      : sides_{{{"row", rules.rows, analysis.unique.row, analysis.dominated.rows},
                {"column", rules.columns, analysis.unique.column, analysis.dominated.columns}}},
        symmetry_(analysis.symmetry) {
    if (!analysis.ranges) return;
    sides_[0].ranges = analysis.ranges->row;
    sides_[1].ranges = analysis.ranges->column;
  }

  void describe(Document& document) const {
    document.key("analysis").begin_object().key("unique").begin_object(Spacing::one_line);
    for (const OneSide& side : sides_) document.key(side.player).boolean(side.unique);
    document.end().key("dominated").begin_object();
    for (const OneSide& side : sides_) {
      document.key(side.player).begin_object();
      for (const Dominated& dominated : side.dominated) {
        document.key(side.names[dominated.option]).begin_object();
        for (const Share& share : dominated.by) document.key(side.names[share.option]).number(share.weight);
        document.end();
      }
      document.end();
    }
    document.end();
    if (has_ranges()) write_ranges(document);
    if (symmetry_) {
      document.key("automorphisms").string(to_string(symmetry_->automorphisms));
      document.key("transitive").boolean(symmetry_->transitive);
    }
    document.end();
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
    write_ranges(printer);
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
    std::span<const matrix::Range> ranges{};
  };

  bool has_ranges() const { return !sides_[0].ranges.empty(); }

  void write_ranges(Document& document) const {
    document.key("ranges").begin_object();
    for (const OneSide& side : sides_) {
      document.key(side.player).begin_object();
      for (std::size_t i = 0; i < side.ranges.size(); ++i) {
        document.key(side.names[i]).begin_object();
        document.key("least").number(side.ranges[i].least).key("most").number(side.ranges[i].most).end();
      }
      document.end();
    }
    document.end();
  }

  // Only of the options that vary, and once where both players face the same game.
  void write_ranges(Printer& printer) const {
    if (!has_ranges()) printer.paragraph("There are too many to find each option's range.", 2);
    const bool is_shared = symmetry_ && sides_[0].names == sides_[1].names;
    for (const OneSide& side : std::span(sides_).first(is_shared ? 1 : 2)) {
      std::vector<std::vector<std::string>> rows;
      for (std::size_t i = 0; i < side.ranges.size(); ++i) {
        const auto& [least, most] = side.ranges[i];
        if (least != most)
          rows.push_back(
              {option_label(side.names[i]), "from " + in_brief(least, 19), "to " + in_brief(most, 19)});
      }
      if (rows.empty()) continue;
      printer.paragraph(fmt::format("Over all of them, {} plays",
                                    is_shared ? "each player" : fmt::format("the {} player", side.player)),
                        2);
      for (const std::string& line : in_columns(rows)) printer.line(line);
    }
  }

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

// Every option from the best response down, and then the optimal mix.
void write_exploitation(Printer& printer, const MatrixFindings& findings) {
  const matrix::Exploitation& against = *findings.against;
  const int digits = printer.digits().value_or(2);
  std::vector<std::size_t> ranking(against.payoffs.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::stable_sort(ranking.begin(), ranking.end(),
                   [&](std::size_t a, std::size_t b) { return against.payoffs[a] > against.payoffs[b]; });
  std::vector<std::vector<std::string>> lines;
  const auto add = [&](const std::string& name, const Rational& payoff, const char* remark) {
    if (findings.rules->of_win_rates) {
      lines.push_back({option_label(name), "", win_rate_text(payoff, digits), remark});
    } else {
      lines.push_back({option_label(name), in_brief(payoff, 31), as_decimal(payoff, digits), remark});
    }
  };
  for (const std::size_t row : ranking) {
    const Rational& payoff = against.payoffs[row];
    add(findings.rules->rows[row], payoff, payoff == against.best_payoff ? "best response" : "");
  }
  add("optimal strategy", against.optimal_payoff, "");
  printer.line();
  printer.paragraph(findings.rules->of_win_rates ? "win rate against the given field"
                                                 : "expected payoff against the given column player",
                    2);
  for (const std::string& text : in_columns(lines, {Align::left, Align::left, Align::right}))
    printer.line(text.substr(0, text.find_last_not_of(' ') + 1));
}

// A fraction if it is short, else three significant digits.
std::string rough_cost(const Rational& cost) {
  constexpr std::size_t width = 19;
  const double nearest = to_double(cost);
  const bool is_short = bit_length(numerator(cost)) + denominator_bits(cost) < 3 * width;
  return is_short || !std::isnormal(nearest) ? in_brief(cost, width) : fmt::format("about {:.3g}", nearest);
}

}  // namespace

void MatrixFindings::describe(Document& document) const {
  if (analysis) AnalysisView(*rules, *analysis).describe(document);
  if (against) {
    document.key("against").begin_object().key("optimal_payoff").number(against->optimal_payoff);
    document.key("best_response").string(rules->rows[against->best_response]);
    document.key("best_payoff").number(against->best_payoff).key("payoffs").begin_object();
    for (std::size_t row = 0; row < against->payoffs.size(); ++row)
      document.key(rules->rows[row]).number(against->payoffs[row]);
    document.end().end();
  }
}

void MatrixFindings::print(Printer& printer) const {
  if (analysis) AnalysisView(*rules, *analysis).write_text(printer);
  if (against) write_exploitation(printer, *this);
}

void MatrixFindings::tabulate(Grid& grid) const {
  if (analysis) AnalysisView(*rules, *analysis).write_grid(grid);
  if (against) {
    const Value optimal = against->optimal_payoff;
    const Value best = against->best_payoff;
    grid.figure("against").name("optimal_payoff").name("").number(&optimal).end_row();
    grid.figure("against")
        .name("best_payoff")
        .name(rules->rows[against->best_response])
        .number(&best)
        .end_row();
  }
}

std::vector<std::string> MatrixFindings::cost_remarks(Side side) const {
  const std::vector<Rational>& strategy = side == Side::row ? optimum.row : optimum.column;
  const std::vector<Rational> costs = matrix::option_costs(rules->payoffs, optimum, side);
  std::vector<std::string> remarks(costs.size());
  for (std::size_t i = 0; i < costs.size(); ++i) {
    if (!strategy[i].is_zero()) continue;
    if (rules->of_win_rates) {
      remarks[i] = "it would win " + win_rate_text(-costs[i], 2) + " against this mix";
    } else {
      remarks[i] = "playing it would cost " + (costs[i].is_zero() ? "nothing" : rough_cost(costs[i]));
    }
  }
  return remarks;
}

}  // namespace oddsmith::api
