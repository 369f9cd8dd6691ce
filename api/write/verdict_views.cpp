#include "api/write/verdict_views.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "api/forms/grid.hpp"
#include "api/text/typeset.hpp"
#include "api/write/reading_document.hpp"
#include "api/write/titles.hpp"
#include "api/write/views.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

using Kind = Fit::Cell::Kind;

double middle_of(const Fit::Cell& cell) {
  const long double middle = (cell.observed.least + cell.observed.most) / 2;
  if (cell.kind != Kind::mean) return static_cast<double>(std::floor(middle));
  // A mean comes back as it was written, not as the middle of two rounded ends.
  const std::optional<Rational> written = parse_rational(fmt::format("{:.14g}", static_cast<double>(middle)));
  return written ? to_double(*written) : static_cast<double>(middle);
}

// With an impossible result first, and without the test that has no figures.
std::vector<Fit::Cell> cells_with_figures(const Fit& fit) {
  std::vector<Fit::Cell> cells;
  if (fit.impossible && fit.impossible->count > 0 &&
      std::ranges::count(fit.cells, fit.impossible->name, &Fit::Cell::name) == 0) {
    const auto count = static_cast<long double>(fit.impossible->count);
    cells.push_back({.name = fit.impossible->name, .observed = {count, count}, .p_value = 0});
  }
  std::ranges::copy_if(fit.cells, std::back_inserter(cells),
                       [](const Fit::Cell& cell) { return cell.kind != Kind::scatter; });
  return cells;
}

void write_cell(Document& document, const Fit::Cell& cell, const std::vector<std::string>& inferred) {
  const auto write_figure = [&](long double figure) {
    cell.kind == Kind::mean ? document.real(static_cast<double>(figure))
                            : document.integer(static_cast<std::int64_t>(figure));
  };
  document.begin_object(Spacing::one_line).key("name").string(cell.name);
  if (cell.kind == Kind::mean) document.key("mean").boolean(true);
  if (cell.kind == Kind::outcome && std::ranges::count(inferred, cell.name) > 0)
    document.key("inferred").boolean(true);
  document.key("observed");
  write_figure(middle_of(cell));
  if (!cell.observed.is_point()) {
    document.key("observed_range").begin_array();
    write_figure(cell.observed.least);
    write_figure(cell.observed.most);
    document.end();
  }
  document.key("expected").real(cell.expected).key("p_value").real(cell.p_value).end();
}

std::string grid_figure(double figure, const Printer& printer) {
  const std::optional<int> digits = printer.digits();
  return digits ? fmt::format("{:.{}f}", figure, *digits) : fmt::format("{}", figure);
}

Chart empty_comparison(std::string title, bool of_means) {
  return {.title = std::move(title),
          .value_label = of_means ? "mean" : "share of trials",
          .series = {{"observed"}, {"expected"}},
          .probabilities = !of_means};
}

void add_to_comparison(std::string category, const Fit::Cell* cell, std::uint64_t trials, Chart& chart) {
  const double scale = chart.probabilities ? static_cast<double>(trials) : 1;
  chart.categories.push_back(std::move(category));
  chart.series[0].values.push_back(cell == nullptr || cell->is_open ? NAN : middle_of(*cell) / scale);
  chart.series[1].values.push_back(cell == nullptr ? NAN : cell->expected / scale);
}

void write_members(Document& document, const Verdict& verdict) {
  const Fit& fit = verdict.fit;
  document.key("verdict")
      .string(verdict_word(verdict.consistent()))
      .key("trials")
      .integer(static_cast<std::int64_t>(fit.trials));
  document.key("alpha")
      .real(verdict.alpha)
      .key("p_value")
      .real(fit.p_value)
      .key("detectable_bias")
      .real(verdict.bias);
  if (fit.payoff_only)
    document.key("note").string("several strategies may be optimal, so only the mean payoff was tested");
  if (fit.impossible) {
    document.key("impossible").begin_object(Spacing::one_line).key("name").string(fit.impossible->name);
    if (fit.impossible->line > 0)
      document.key("line").integer(static_cast<std::int64_t>(fit.impossible->line));
    document.end();
  }
  document.key("cells").begin_array();
  for (const Fit::Cell& cell : cells_with_figures(fit)) write_cell(document, cell, verdict.inferred);
  document.end();
  write_better_fit(document, verdict.better_fit);
}

void write_members(Document& document, const Check& sweep) {
  document.key("verdict")
      .string(verdict_word(sweep.consistent()))
      .key("alpha")
      .real(sweep.alpha)
      .key("p_value")
      .real(sweep.p_value());
  write_better_fit(document, sweep.better_fit);
  document.key("axes").begin_array(Spacing::one_line);
  for (const Option* axis : sweep.axes) document.string(axis->key());
  document.end().key("rows").begin_array();
  for (const Verdict& row : sweep.rows) {
    write_members(document.begin_object().parameters(row.setup.parameters), row);
    document.end();
  }
  document.end();
}

void write_cells(Printer& printer, const Verdict& verdict) {
  Grid grid(printer, {"name", "observed", "expected", "p_value", "verdict"});
  const std::string trials = std::to_string(verdict.fit.trials);
  grid.name("all trials").figure(trials).figure(trials).figure(fmt::format("{}", verdict.fit.p_value));
  grid.name(verdict_word(verdict.consistent())).end_row();
  for (const Fit::Cell& cell : cells_with_figures(verdict.fit)) {
    grid.name(cell.kind == Kind::mean ? "mean " + cell.name : cell.name)
        .figure(cell.is_open ? "" : fmt::format("{}", middle_of(cell)));
    grid.figure(grid_figure(cell.expected, printer))
        .figure(fmt::format("{}", cell.p_value))
        .figure("")
        .end_row();
  }
}

void write_cells(Printer& printer, const Check& sweep) {
  std::vector<std::string> header;
  header.reserve(sweep.axes.size());
  for (const Option* axis : sweep.axes) header.push_back(axis->key());
  header.insert(header.end(), {"trials", "verdict", "p_value", "detectable_bias"});
  Grid grid(printer, header);
  for (const Verdict& row : sweep.rows) {
    for (const Option* axis : sweep.axes) grid.name(setting_of(row, axis));
    grid.figure(std::to_string(row.fit.trials)).name(verdict_word(row.consistent()));
    grid.figure(fmt::format("{}", row.fit.p_value)).figure(grid_figure(row.bias, printer)).end_row();
  }
}

Chart comparison_of(const Result& result, const Verdict& verdict) {
  const std::vector<Fit::Cell>& cells = verdict.fit.cells;
  const Kind kind = cells.empty() ? Kind::outcome : cells.front().kind;
  Chart chart = empty_comparison(title_of(result, verdict.setup), kind == Kind::mean);
  for (auto cell = cells.begin(); cell != cells.end() && cell->kind == kind; ++cell) {
    add_to_comparison(spaced(cell->name), &*cell, verdict.fit.trials, chart);
  }
  return chart;
}

// The first cell of the first row, through all rows.
Chart comparison_of(const Result& result, const Check& sweep) {
  const std::vector<Fit::Cell>& first_cells = sweep.rows.front().fit.cells;
  const Fit::Cell shown = first_cells.empty() ? Fit::Cell{} : first_cells.front();
  Chart chart = empty_comparison(result.title.value_or("Observed and expected: " + spaced(shown.name)),
                                 shown.kind == Kind::mean);
  for (const Option* axis : sweep.axes)
    chart.category_label += (chart.category_label.empty() ? "" : ", ") + axis->name;
  for (const Verdict& row : sweep.rows) {
    std::string category;
    for (const Option* axis : sweep.axes) category += (category.empty() ? "" : ", ") + setting_of(row, axis);
    const auto cell = std::ranges::find(row.fit.cells, shown.name, &Fit::Cell::name);
    add_to_comparison(category, cell == row.fit.cells.end() ? nullptr : &*cell, row.fit.trials, chart);
  }
  return chart;
}

}  // namespace

std::string setting_of(const Verdict& row, const Option* axis) {
  const Parameters& parameters = row.setup.parameters;
  if (parameters.has(axis)) return to_text(parameters.at(axis));
  return axis->type == Type::flag ? "false" : "none";
}

void describe(Document& document, const CrossCheck& cross_check) {
  document.key("cross_check").begin_object().key("seed").integer(static_cast<std::int64_t>(cross_check.seed));
  write_members(document, cross_check.verdict);
  document.end();
}

void describe(Document& document, const Check& check) {
  const Verdict& first = check.rows.front();
  check.is_sweep() ? write_members(document, check)
                   : write_members(document.parameters(first.setup.parameters), first);
  if (!check.reading.shape.empty()) write_reading(document, "read", check.reading);
  if (first.setup.reading) write_reading(document, "game_read", *first.setup.reading);
}

void show(Printer& printer, const Result& /*result*/, const Check& check) {
  if (printer.format() == Format::text) return write_text(printer, check);
  check.is_sweep() ? write_cells(printer, check) : write_cells(printer, check.rows.front());
}

Chart chart_of(const Result& result, const Check& check) {
  return check.is_sweep() ? comparison_of(result, check) : comparison_of(result, check.rows.front());
}

}  // namespace oddsmith::api
