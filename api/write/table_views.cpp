// The forms of a table. Each sees the rows one at a time, and keeps none.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "api/text/typeset.hpp"
#include "api/write/answer_views.hpp"
#include "api/write/forms/figures.hpp"
#include "api/write/forms/grid.hpp"
#include "api/write/views.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

// The rules that have a column: the axes, and then those that a search found.
Options rule_columns(const Table& table) {
  Options rules;
  for (const Table::Heading& axis : table.axes) rules.push_back(axis.option);
  for (const Setup& row : table.rows) {
    const bool is_new =
        std::find(rules.begin() + std::ssize(table.axes), rules.end(), row.found) == rules.end();
    if (row.found != nullptr && is_new) rules.push_back(row.found);
  }
  return rules;
}

using RowWriter = std::function<void(const std::vector<std::string>& rules, const Answer&)>;

// Gives each row, and then the mean, with the cells under these columns of rules.
void each_line(const Table& table, const Options& rules, const RowWriter& write) {
  const std::optional<Answer> mean = table.each_row([&](std::size_t row, const Report& report) {
    std::vector<std::string> cells;
    for (std::size_t c = 0; c < rules.size(); ++c) {
      cells.push_back(c < table.axes.size() ? table.axes[c].labels[table.places[row][c]]
                                            : to_text(table.rows[row].parameters.at(rules[c])));
    }
    write(cells, report.answer);
  });
  if (mean) write(std::vector<std::string>(rules.size(), "mean"), *mean);
}

// An outcome that a row's rules do not allow has probability 0 there.
const Value* number_in(const Answer& answer, const Quantity& quantity) {
  static const Value zero;
  const Value* value = quantity.in(answer);
  return value == nullptr && quantity.is_outcome ? &zero : value;
}

// The game, and the rules that all rows have in common.
std::string table_title(const std::string& game, const Table& table) {
  std::vector<std::string> rules;
  for (const Parameters::Entry& entry : table.rows.front().parameters.entries()) {
    const auto agrees = [&](const Setup& row) {
      return row.parameters.has(entry.option) && row.parameters.at(entry.option) == entry.setting;
    };
    if (!entry.option->is_rule() || !std::ranges::all_of(table.rows, agrees)) continue;
    rules.push_back(spaced(entry.option->key()) +
                    (entry.option->type == Type::flag ? "" : ' ' + to_text(entry.setting)));
  }
  if (!table.given.empty()) rules.push_back("measures given " + spaced(table.given));
  return fmt::format("Table of {}{}{}", game, rules.empty() ? "" : ": ", fmt::join(rules, ", "));
}

void write_table_json(Printer& printer, const std::string& game, const Table& table) {
  JsonWriter json(printer.out());
  json.begin_document(game).key("axes").begin_array(Spacing::one_line);
  for (const Table::Heading& axis : table.axes) json.string(axis.option->key());
  json.end();
  if (!table.given.empty()) json.key("given").string(table.given);
  json.key("rows").begin_array();
  const std::optional<Answer> mean = table.each_row([&](std::size_t row, const Report& report) {
    write_answer(json.begin_object(Spacing::one_line), table.rows[row], report);
    json.end();
  });
  json.end();
  if (mean) {
    write_quantities(json.key("mean").begin_object(), *mean);
    json.end();
  }
  json.end();
}

void write_table_grid(Printer& printer, const Table& table) {
  const Options rules = rule_columns(table);
  std::vector<std::string> titles;
  for (const Option* rule : rules) titles.push_back(rule->key());
  for (const Quantity& quantity : table.quantities)
    titles.insert(titles.end(), {quantity.name, quantity.name + "_exact"});
  Grid grid(printer, titles);
  each_line(table, rules, [&](const std::vector<std::string>& cells, const Answer& answer) {
    for (const std::string& cell : cells) grid.name(cell);
    for (const Quantity& quantity : table.quantities) grid.number(number_in(answer, quantity));
    grid.end_row();
  });
}

void write_numbers_alone(Printer& printer, const Table& table) {
  each_line(table, {}, [&](const std::vector<std::string>& /*rules*/, const Answer& answer) {
    const Value* value = number_in(answer, table.quantities.front());
    printer.line(value == nullptr ? "" : as_got(*value, printer.digits()));
  });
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

void write_table_text(Printer& printer, const std::string& game, const Table& table) {
  const int digits = printer.digits().value_or(2);
  const Options rules = rule_columns(table);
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

  printer.paragraph(table_title(game, table));
  printer.line();
  write_cells(header);
  each_line(table, rules, [&](std::vector<std::string> cells, const Answer& answer) {
    for (const Quantity& quantity : table.quantities) {
      const Value* value = number_in(answer, quantity);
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
  printer.paragraph(
      message("Outcomes are probabilities, and the rest are means. {csv} and {json} give them in full."));
}

}  // namespace

void show(Printer& printer, const Result& result, const Table& table) {
  if (printer.format() == Format::json) return write_table_json(printer, result.game, table);
  if (printer.format() != Format::text) return write_table_grid(printer, table);
  result.get ? write_numbers_alone(printer, table) : write_table_text(printer, result.game, table);
}

void require_drawable_axes(std::size_t count) {
  if (count == 0 || count > 2)
    throw InputError(message("{plot} draws a table with one or two axes, and this one has {}", count));
}

Chart chart_of(const Result& result, const Table& table) {
  require_drawable_axes(table.axes.size());
  const auto& [option, labels] = table.axes.front();
  const bool is_numeric =
      option->type == Type::integer || option->type == Type::integers || option->type == Type::rational;
  const Quantity& quantity = table.quantities.front();
  const std::vector<double> blank(labels.size(), NAN);
  Chart chart{.shape = is_numeric && labels.size() > 16 ? Chart::Shape::lines : Chart::Shape::bars,
              .title = table_title(result.game, table),
              .category_label = spaced(option->key()),
              .value_label = quantity.label(),
              .categories = labels,
              .probabilities = quantity.is_outcome};
  if (table.axes.size() == 1) {
    chart.series = {{"", blank}};
  } else {
    chart.shape = Chart::Shape::heat_map;
    chart.series_label = spaced(table.axes[1].option->key());
    for (const std::string& label : table.axes[1].labels) chart.series.push_back({label, blank});
  }
  table.each_row([&](std::size_t row, const Report& report) {
    const std::vector<std::size_t>& place = table.places[row];
    const Value* value = number_in(report.answer, quantity);
    if (value != nullptr) chart.series[place.size() > 1 ? place[1] : 0].values[place[0]] = value->approx();
  });
  return chart;
}

}  // namespace oddsmith::api
