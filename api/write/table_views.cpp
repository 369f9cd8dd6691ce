// The forms of a table. Each sees the rows one at a time, and keeps none.
#include <algorithm>

#include "api/forms/figures.hpp"
#include "api/forms/grid.hpp"
#include "api/text/typeset.hpp"
#include "api/write/answer_views.hpp"
#include "api/write/titles.hpp"
#include "api/write/views.hpp"

namespace oddsmith::api {
namespace {

// The rules that have a column: the axes, and then some others.
Options rule_columns(const Table& table, const Options& others) {
  Options rules;
  for (const Table::Heading& axis : table.axes) rules.push_back(axis.option);
  rules.insert(rules.end(), others.begin(), others.end());
  return rules;
}

using RowWriter = std::function<void(const std::vector<std::string>& rules, const Answer&)>;

// Gives each row, and then the mean, with the cells under these columns of rules.
void each_line(const Table& table, const Options& rules, const RowWriter& write) {
  const std::optional<Answer> mean = table.each_row([&](std::size_t row, const Report& report) {
    std::vector<std::string> cells;
    for (std::size_t c = 0; c < rules.size(); ++c) {
      cells.push_back(c < table.axes.size() ? table.axes[c].labels[table.places[row][c]]
                                            : rule_in(table.rows[row], rules[c]));
    }
    write(cells, report.answer);
  });
  if (mean) write(std::vector<std::string>(rules.size(), "mean"), *mean);
}

void write_table_grid(Printer& printer, const Table& table) {
  const Options rules = rule_columns(table, found_rules(table));
  std::vector<std::string> titles;
  for (const Option* rule : rules) titles.push_back(rule->key());
  for (const Quantity& quantity : table.quantities)
    titles.insert(titles.end(), {quantity.name, quantity.name + "_exact"});
  if (table.depends_on_strategies) titles.emplace_back(strategies_key);
  Grid grid(printer, titles);
  each_line(table, rules, [&](const std::vector<std::string>& cells, const Answer& answer) {
    for (const std::string& cell : cells) grid.name(cell);
    for (const Quantity& quantity : table.quantities) grid.number(quantity.in_row(answer));
    if (table.depends_on_strategies) grid.figure(answer.depends_on_strategies ? "true" : "false");
    grid.end_row();
  });
}

// A line is known only by its position, so a combination that is no game has an empty one.
void write_numbers_alone(Printer& printer, const Table& table) {
  std::size_t lines = 0;
  const auto skip_to = [&](std::size_t line) {
    for (; lines < line; ++lines) printer.line();
  };
  const auto write_line = [&](const Answer& answer) {
    const Value* value = table.quantities.front().in_row(answer);
    printer.line(value == nullptr ? "" : as_got(*value, printer.digits()));
    ++lines;
  };
  const std::optional<Answer> mean = table.each_row([&](std::size_t row, const Report& report) {
    std::size_t line = 0;
    for (std::size_t a = 0; a < table.axes.size(); ++a)
      line = line * table.axes[a].labels.size() + table.places[row][a];
    skip_to(line);
    write_line(report.answer);
  });
  std::size_t combinations = 1;
  for (const Table::Heading& axis : table.axes) combinations *= axis.labels.size();
  skip_to(combinations);
  if (mean) write_line(*mean);
}

// Those that hold of all the rows that have any.
void write_common_notes(Printer& printer, const Table& table) {
  for (const std::string& note : table.rows.back().notes) {
    const auto agrees = [&](const Setup& row) {
      return row.notes.empty() || std::ranges::count(row.notes, note) > 0;
    };
    if (std::ranges::all_of(table.rows, agrees)) printer.paragraph(note);
  }
}

void write_table_text(Printer& printer, const Result& result, const Table& table) {
  const int digits = printer.digits().value_or(2);
  const Options rules = rule_columns(table, unasked_rules(table));
  std::vector<std::string> header;
  std::vector<std::size_t> widths;
  const auto add_column = [&](const std::string& name, std::size_t least_width) {
    widths.push_back(std::max(display_width(header.emplace_back(spaced(name))), least_width));
  };
  for (const Option* rule : rules) add_column(rule->key(), 4);
  for (std::size_t a = 0; a < table.axes.size(); ++a) {
    for (const std::string& label : table.axes[a].labels)
      widths[a] = std::max(widths[a], display_width(printable(label)));
  }
  for (const Quantity& quantity : table.quantities) add_column(quantity.name, digits + 6);
  const auto write_cells = [&](const std::vector<std::string>& cells) {
    std::string line;
    for (std::size_t c = 0; c < cells.size(); ++c)
      line += "  " + padded(printable(cells[c]), widths[c], Align::right);
    printer.line(line);
  };

  printer.paragraph(title_of(result, table));
  printer.line();
  write_cells(header);
  each_line(table, rules, [&](std::vector<std::string> cells, const Answer& answer) {
    for (const Quantity& quantity : table.quantities) {
      const Value* value = quantity.in_row(answer);
      if (value == nullptr) {
        cells.emplace_back("-");
      } else {
        cells.push_back(quantity.is_outcome ? as_percent(*value, digits) : as_decimal(*value, digits));
      }
    }
    write_cells(cells);
  });
  printer.line();
  write_common_notes(printer, table);
  if (table.depends_on_strategies) printer.paragraph(strategies_note);
  printer.paragraph(
      message("Outcomes are probabilities, and the rest are means. {csv} and {json} give them in full."));
}

}  // namespace

void describe(Document& document, const Table& table) {
  document.key("axes").begin_array(Spacing::one_line);
  for (const Table::Heading& axis : table.axes) document.string(axis.option->key());
  document.end();
  if (!table.given.empty()) document.key("given").string(table.given);
  document.key("rows").begin_array();
  const std::optional<Answer> mean = table.each_row([&](std::size_t row, const Report& report) {
    write_answer(document.begin_object(Spacing::one_line), table.rows[row], report);
    document.end();
  });
  document.end();
  if (mean) {
    write_quantities(document.key("mean").begin_object(), *mean);
    document.end();
  }
}

void show(Printer& printer, const Result& result, const Table& table) {
  if (printer.format() != Format::text) return write_table_grid(printer, table);
  result.get ? write_numbers_alone(printer, table) : write_table_text(printer, result, table);
}

}  // namespace oddsmith::api
