#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "api/text/typeset.hpp"
#include "api/write/verdict_views.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t outcomes_shown = 12;
constexpr std::size_t other_cells_shown = 5;
constexpr std::size_t failed_rows_shown = 3;

std::string p_value_text(double p_value) {
  return p_value < 1e-300 ? "<1e-300" : fmt::format("{:.2g}", p_value);
}

std::string odds_text(double p_value, bool impossible, double alpha) {
  const std::string p = impossible ? "= 0" : (p_value < 1e-300 ? "< 1e-300" : "= " + p_value_text(p_value));
  return fmt::format("p {} (alpha {:.3g})", p, alpha);
}

std::string points_text(double bias) {
  return bias >= 0.1 ? fmt::format("{:.0f}", std::ceil(bias * 100)) : fmt::format("{:.2g}", bias * 100);
}

std::string worth_of_a_pass(const Verdict& verdict) {
  if (verdict.bias >= 1) return "These data are too few or too coarse to show a bias: the pass means little.";
  const bool of_a_mean = verdict.fit.reach && verdict.fit.reach->chances.empty();
  return fmt::format("A shift of {} percentage points {} would be caught nine times in ten.",
                     points_text(verdict.bias),
                     of_a_mean ? "from the lowest value to the highest" : "in a probability");
}

std::vector<std::string> row_of(const Fit::Cell& cell, std::optional<int> digits) {
  const auto least = static_cast<double>(cell.observed.least);
  const auto most = static_cast<double>(cell.observed.most);
  const std::string name = printable(spaced(cell.name));
  const std::string p_value = p_value_text(cell.p_value);
  if (cell.kind == Fit::Cell::Kind::scatter) return {name, "", "", p_value};
  if (cell.kind == Fit::Cell::Kind::mean) {
    const auto text = [&](double mean) { return to_decimal(from_float(mean), digits.value_or(4)); };
    return {"mean " + name, text(least) == text(most) ? text(least) : text(least) + ".." + text(most),
            text(cell.expected), p_value};
  }
  const bool is_tiny = !digits && cell.expected < 0.05;
  return {name, least == most ? fmt::format("{:.0f}", least) : fmt::format("{:.0f}..{:.0f}", least, most),
          is_tiny ? fmt::format("{:.2g}", cell.expected)
                  : fmt::format("{:.{}f}", cell.expected, digits.value_or(1)),
          p_value};
}

using Cells = std::vector<const Fit::Cell*>;

Cells worst_first(Cells cells) {
  std::stable_sort(cells.begin(), cells.end(),
                   [](const auto* a, const auto* b) { return a->p_value < b->p_value; });
  return cells;
}

// The same trials under two names, as "defender wins" and "attackers left=0" are.
bool tell_the_same(const Fit::Cell& a, const Fit::Cell& b) {
  return a.observed == b.observed && std::abs(a.expected - b.expected) < 1e-9 * a.expected;
}

// The outcomes and the means; and the worst of the rest, where they add something.
Cells cells_to_show(const Verdict& verdict) {
  Cells shown;
  Cells means;
  Cells others;
  for (const Fit::Cell& cell : verdict.fit.cells) {
    if (cell.kind == Fit::Cell::Kind::outcome) {
      shown.push_back(&cell);
    } else {
      (cell.kind == Fit::Cell::Kind::mean ? means : others).push_back(&cell);
    }
  }
  if (shown.size() > outcomes_shown) {
    shown = worst_first(shown);
    shown.resize(outcomes_shown);
  }
  const auto stands_out = [&](const Fit::Cell* cell) {
    return !verdict.consistent() && cell->p_value <= verdict.alpha;
  };
  if (!shown.empty() || std::ranges::any_of(others, stands_out))
    std::erase_if(others, std::not_fn(stands_out));
  shown.insert(shown.end(), means.begin(), means.end());
  const std::size_t room = shown.size() + other_cells_shown;
  for (const Fit::Cell* cell : worst_first(others)) {
    const auto repeats = [&](const Fit::Cell* other) { return tell_the_same(*cell, *other); };
    if (shown.size() < room && std::ranges::none_of(shown, repeats)) shown.push_back(cell);
  }
  return shown;
}

void write_right_aligned(Printer& printer, const std::vector<std::vector<std::string>>& rows, Align first) {
  std::vector<Align> alignments(rows.front().size(), Align::right);
  alignments.front() = first;
  printer.line();
  for (const std::string& line : in_columns(rows, alignments)) printer.line(line);
}

std::vector<Message> conclusions_of(const Verdict& verdict) {
  std::vector<Message> sentences;
  const Fit& fit = verdict.fit;
  if (fit.impossible) {
    const std::string place =
        fit.impossible->line > 0 ? fmt::format(", on line {}", fit.impossible->line) : "";
    sentences.push_back(message("Impossible under these rules{}: {}.", place, fit.impossible->name));
  }
  if (!verdict.inferred.empty()) sentences.emplace_back(inference_text(verdict.inferred));
  if (fit.payoff_only)
    sentences.emplace_back("Several strategies may be optimal, so only the mean payoff was tested.");
  if (!verdict.better_fit.empty())
    sentences.push_back(message("These numbers fit {}.", fits_text(verdict.better_fit)));
  if (verdict.consistent()) sentences.emplace_back(worth_of_a_pass(verdict));
  return sentences;
}

std::string capitalised(std::string sentence) {
  sentence[0] = static_cast<char>(sentence[0] - 'a' + 'A');
  return sentence;
}

std::string summary_line(const Verdict& verdict) {
  const Fit& fit = verdict.fit;
  return fmt::format("{} with these rules: {}, {}", verdict_word(verdict.consistent()),
                     counted(static_cast<long long>(fit.trials), "trial", "trials"),
                     odds_text(fit.p_value, fit.impossible.has_value(), verdict.alpha));
}

void write_findings(Printer& printer, const Verdict& verdict) {
  std::vector<std::vector<std::string>> rows = {{"", "observed", "expected", "p"}};
  for (const Fit::Cell* cell : cells_to_show(verdict)) rows.push_back(row_of(*cell, printer.digits()));
  if (rows.size() > 1) write_right_aligned(printer, rows, Align::left);
  const std::vector<Message> conclusions = conclusions_of(verdict);
  if (!conclusions.empty()) printer.line();
  for (const Message& sentence : conclusions) printer.paragraph(sentence);
}

void write_verdict(Printer& printer, const Verdict& verdict) {
  printer.paragraph(verdict.setup.title);
  printer.line();
  printer.paragraph(capitalised(summary_line(verdict)));
  write_findings(printer, verdict);
}

void write_sweep(Printer& printer, const Check& sweep) {
  const auto failed = std::ranges::count_if(sweep.rows, [](const Verdict& row) { return !row.consistent(); });
  const auto impossible =
      std::ranges::any_of(sweep.rows, [](const Verdict& row) { return row.fit.impossible.has_value(); });
  printer.paragraph(
      capitalised(fmt::format("{} with these rules: {} of {} fail, {}", verdict_word(failed == 0), failed,
                              counted(std::ssize(sweep.rows), "set-up", "set-ups"),
                              odds_text(sweep.p_value(), impossible, sweep.alpha))));
  printer.paragraph("The first is " + sweep.rows.front().setup.title);

  std::vector<std::vector<std::string>> rows(1);
  for (const Option* axis : sweep.axes) rows[0].push_back(axis->name);
  rows[0].insert(rows[0].end(), {"trials", "p", "detectable bias", "verdict"});
  for (const Verdict& row : sweep.rows) {
    std::vector<std::string>& cells = rows.emplace_back();
    for (const Option* axis : sweep.axes) cells.push_back(setting_of(row, axis));
    cells.insert(cells.end(),
                 {std::to_string(row.fit.trials), row.fit.impossible ? "0" : p_value_text(row.fit.p_value),
                  points_text(row.bias) + " points", verdict_word(row.consistent())});
  }
  write_right_aligned(printer, rows, Align::right);

  std::size_t shown = 0;
  for (const Verdict& row : sweep.rows) {
    if (row.consistent() || shown++ >= failed_rows_shown) continue;
    printer.line();
    printer.paragraph(row.setup.title);
    write_findings(printer, row);
  }
  if (std::ranges::any_of(sweep.rows, [](const Verdict& row) { return row.fit.payoff_only; })) {
    printer.line();
    printer.paragraph("Where several strategies may be optimal, only the mean payoff was tested.");
  }
  if (!sweep.better_fit.empty()) {
    printer.line();
    printer.paragraph(message("The whole sweep fits {}.", fits_text(sweep.better_fit)));
  }
}

}  // namespace

std::string inference_text(const std::vector<std::string>& outcomes) {
  std::string names;
  for (std::size_t i = 0; i < std::min(outcomes.size(), outcomes_shown); ++i)
    names += (i > 0 ? ", " : "") + spaced(outcomes[i]);
  return fmt::format("Inferred from the data, not counted in them: {}{}.", names,
                     outcomes.size() > outcomes_shown ? " and more" : "");
}

std::string headline_of(const CrossCheck& cross_check) {
  return fmt::format("a simulation with seed {} is {}", cross_check.seed, summary_line(cross_check.verdict));
}

void write_text(Printer& printer, const CrossCheck& cross_check) {
  printer.line();
  printer.paragraph("Cross-check: " + headline_of(cross_check));
  write_findings(printer, cross_check.verdict);
}

void write_text(Printer& printer, const Check& check) {
  check.is_sweep() ? write_sweep(printer, check) : write_verdict(printer, check.rows.front());
  if (check.reading.shape.empty()) return;
  printer.line();
  for (const std::string& sentence : check.reading.sentences()) printer.paragraph(sentence);
}

}  // namespace oddsmith::api
