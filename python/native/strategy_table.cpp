#include "python/native/strategy_table.hpp"

#include <pybind11/stl.h>

#include "api/forms/figures.hpp"
#include "api/forms/gnuplot.hpp"
#include "api/text/typeset.hpp"
#include "python/native/asking.hpp"

namespace oddsmith::python {
namespace {

// A cell is a name, a whole number, or an exact number that may be missing.
using Cell = std::variant<std::string, std::int64_t, std::optional<Value>>;

class StrategyTable final : public api::Listing {
 public:
  // The last `numbers` columns are of exact numbers.
  StrategyTable(std::string title, std::vector<std::string> names, std::size_t numbers, py::handle rows)
      : title_(std::move(title)), names_(std::move(names)), first_number_(names_.size() - numbers) {
    for (const py::handle row : rows) {
      std::vector<Cell>& cells = rows_.emplace_back();
      for (const py::handle cell : row) cells.push_back(cell_of(cell, cells.size() >= first_number_));
    }
  }

  void describe(api::Document& document) const override {
    document.key("strategy").begin_array();
    for (const std::vector<Cell>& row : rows_) {
      document.begin_object(api::Spacing::one_line);
      for (std::size_t column = 0; column < row.size(); ++column) {
        if (const auto* name = std::get_if<std::string>(&row[column]))
          document.key(names_[column]).string(*name);
        if (const auto* whole = std::get_if<std::int64_t>(&row[column]))
          document.key(names_[column]).integer(*whole);
        if (const Value* value = value_in(row[column])) document.key(names_[column]).number(*value);
      }
      document.end();
    }
    document.end();
  }

  void print(api::Printer& printer) const override {
    std::vector<std::vector<std::string>> lines(1);
    for (const std::string& name : names_) lines.front().push_back(api::printable(name));
    for (const std::vector<Cell>& row : rows_) {
      std::vector<std::string>& line = lines.emplace_back();
      for (const Cell& cell : row) {
        const Value* value = value_in(cell);
        line.push_back(value != nullptr ? api::as_short_decimal(*value, 4)
                                        : api::shortened(api::printable(text_in(cell)), 60));
      }
    }
    std::vector alignments(first_number_, api::Align::left);
    alignments.resize(names_.size(), api::Align::right);
    printer.paragraph(title_);
    printer.line();
    for (const std::string& line : api::in_columns(lines, alignments)) printer.line(line);
  }

  std::vector<std::string> columns() const override {
    std::vector<std::string> header;
    for (std::size_t column = 0; column < names_.size(); ++column) {
      header.push_back(names_[column]);
      if (column >= first_number_) header.push_back(names_[column] + "_exact");
    }
    return header;
  }

  void tabulate(api::Grid& grid) const override {
    for (const std::vector<Cell>& row : rows_) {
      for (const Cell& cell : row) {
        if (std::holds_alternative<std::string>(cell)) grid.name(text_in(cell));
        if (std::holds_alternative<std::int64_t>(cell)) grid.figure(text_in(cell));
        if (std::holds_alternative<std::optional<Value>>(cell)) grid.number(value_in(cell));
      }
      grid.end_row();
    }
  }

 private:
  static Cell cell_of(py::handle cell, bool is_number) {
    if (is_number) return cell.is_none() ? std::nullopt : std::optional(value_of(cell));
    return py::isinstance<py::str>(cell) ? Cell(text_of(cell)) : Cell(whole_number_of(cell, "a cell"));
  }

  static const Value* value_in(const Cell& cell) {
    const auto* number = std::get_if<std::optional<Value>>(&cell);
    return number != nullptr && *number ? &**number : nullptr;
  }

  static std::string text_in(const Cell& cell) {
    if (const auto* whole = std::get_if<std::int64_t>(&cell)) return std::to_string(*whole);
    return std::holds_alternative<std::string>(cell) ? std::get<std::string>(cell) : "";
  }

  std::string title_;
  std::vector<std::string> names_;
  std::size_t first_number_;
  std::vector<std::vector<Cell>> rows_;
};

Reply strategy_table(std::string title, std::vector<std::string> names, std::size_t numbers,
                     py::handle rows) {
  return {nullptr,
          nullptr,
          {"", std::make_shared<const StrategyTable>(std::move(title), std::move(names), numbers, rows)}};
}

// Each row has its name and, for each column, a position in `moves` or NaN.
py::bytes strategy_chart(std::string title, std::string across, std::string down,
                         std::vector<std::string> columns,
                         const std::vector<std::pair<std::string, std::vector<double>>>& rows,
                         std::vector<std::string> moves, bool as_png) {
  api::Chart chart{.shape = api::Chart::Shape::choices,
                   .title = std::move(title),
                   .category_label = std::move(across),
                   .series_label = std::move(down),
                   .categories = std::move(columns),
                   .probabilities = false,
                   .choices = std::move(moves)};
  for (const auto& [name, cells] : rows) chart.series.push_back({name, cells});
  std::string picture;
  Control control;
  control.run(nullptr, [&] {
    picture = api::draw(chart, as_png ? api::Picture::png : api::Picture::svg, control.stop_token());
  });
  return picture;
}

}  // namespace

void bind_strategy_table(py::module_& module) {
  module.def("strategy_table", strategy_table);
  module.def("strategy_chart", strategy_chart);
}

}  // namespace oddsmith::python
