#include "cli/answer/table_views.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cli/answer/answer_json.hpp"
#include "cli/answer/quantities.hpp"
#include "cli/write/figures.hpp"
#include "cli/write/grid.hpp"
#include "cli/write/text.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

// What the views other than JSON share: a column for each axis and each quantity of any row.
class Columns {
 public:
  Columns(const Layout& table, const Presentation& wanted) : table_(&table) {
    const Schema* last = nullptr;
    for (const Setup& row : table.rows) {
      for (const std::string& rule : row.found) {
        if (std::ranges::count(found_, rule) == 0) found_.push_back(rule);
      }
      if (last != nullptr && *last == row.schema) continue;
      last = &row.schema;
      for (const Quantity& quantity : quantities_of(row.schema)) {
        if (std::ranges::count(quantities_, quantity) == 0) quantities_.push_back(quantity);
      }
    }
    std::ranges::stable_partition(quantities_, &Quantity::is_outcome);
    if (wanted.get) quantities_ = {pick(quantities_, *wanted.get)};
  }

  const Layout& table() const { return *table_; }
  const std::vector<Axis>& axes() const { return table_->axes; }
  const std::vector<Quantity>& quantities() const { return quantities_; }
  const std::string& value(std::size_t row, std::size_t axis) const {
    return axes()[axis].values[table_->places[row][axis]];
  }

  // The rules that solving settled, which follow the axes.
  const std::vector<std::string>& found() const { return found_; }
  std::size_t rule_count() const { return axes().size() + found_.size(); }
  std::string setting(std::size_t row, const std::string& rule) const {
    return to_text(table_->rows[row].parameters.at(rule));
  }

  // An outcome that a row's rules do not allow has probability 0 there.
  const Value* number(const Quantity& quantity, const Answer& answer) const {
    const Value* value = quantity.in(answer);
    return value == nullptr && quantity.is_outcome ? &zero_ : value;
  }

  // The game, and the rules that all rows have in common.
  std::string title(const GameCommand& game) const {
    std::vector<std::string> rules;
    for (const Parameters::Entry& entry : table_->rows.front().parameters.entries()) {
      const std::string& name = entry.option->name;
      const auto agrees = [&](const Setup& row) {
        return row.parameters.has(name) && row.parameters.at(name) == entry.setting;
      };
      if (!entry.option->is_rule || !std::ranges::all_of(table_->rows, agrees)) continue;
      rules.push_back(spaced(key_of(name)) +
                      (entry.option->type == Type::flag ? "" : ' ' + to_text(entry.setting)));
    }
    return fmt::format("Table of {}{}{}", game.name, rules.empty() ? "" : ": ", fmt::join(rules, ", "));
  }

 private:
  const Layout* table_;
  std::vector<Quantity> quantities_;
  std::vector<std::string> found_;
  Value zero_;
};

class JsonView final : public TableView {
 public:
  JsonView(const GameCommand& game, const Layout& table, const Query& query, Console& console)
      : table_(table), with_distributions_(query.distributions), json_(console.out()) {
    json_.begin_document(game.name).key("axes").begin_array(JsonWriter::Layout::one_line);
    for (const Axis& axis : table.axes) json_.string(key_of(axis.rule));
    json_.end().key("rows").begin_array();
  }

  void row(std::size_t row, const Report& report) override {
    write_answer(json_.begin_object(JsonWriter::Layout::one_line), table_.rows[row], report,
                 with_distributions_);
    json_.end();
  }

  void finish(const Answer* mean) override {
    json_.end();
    if (mean != nullptr) {
      write_quantities(json_.key("mean").begin_object(), *mean);
      json_.end();
    }
    json_.end();
  }

 private:
  const Layout& table_;
  bool with_distributions_;
  JsonWriter json_;
};

class GridView final : public TableView {
 public:
  GridView(Columns columns, Console& console) : columns_(std::move(columns)), grid_(console, header()) {}

  void row(std::size_t row, const Report& report) override {
    for (std::size_t a = 0; a < columns_.axes().size(); ++a) grid_.name(columns_.value(row, a));
    for (const std::string& rule : columns_.found()) grid_.name(columns_.setting(row, rule));
    numbers(report.answer);
  }

  void finish(const Answer* mean) override {
    if (mean == nullptr) return;
    for (std::size_t a = 0; a < columns_.rule_count(); ++a) grid_.figure("mean");
    numbers(*mean);
  }

 private:
  std::vector<std::string> header() const {
    std::vector<std::string> titles;
    for (const Axis& axis : columns_.axes()) titles.push_back(key_of(axis.rule));
    for (const std::string& rule : columns_.found()) titles.push_back(key_of(rule));
    for (const Quantity& quantity : columns_.quantities())
      titles.insert(titles.end(), {quantity.name, quantity.name + "_exact"});
    return titles;
  }

  void numbers(const Answer& answer) {
    for (const Quantity& quantity : columns_.quantities()) grid_.number(columns_.number(quantity, answer));
    grid_.end_row();
  }

  Columns columns_;
  Grid grid_;
};

// With --get: each row's number, alone on its line.
class BareView final : public TableView {
 public:
  BareView(Columns columns, Console& console) : columns_(std::move(columns)), console_(console) {}

  void row(std::size_t /*row*/, const Report& report) override { finish(&report.answer); }

  void finish(const Answer* answer) override {
    if (answer == nullptr) return;
    const Value* value = columns_.number(columns_.quantities().front(), *answer);
    console_.line(value == nullptr ? "" : as_got(*value, console_.wanted().digits));
  }

 private:
  Columns columns_;
  Console& console_;
};

class TextView final : public TableView {
 public:
  TextView(const GameCommand& game, Columns columns, Console& console)
      : columns_(std::move(columns)), console_(console), digits_(console.wanted().digits.value_or(2)) {
    std::vector<std::string> header;
    for (const Axis& axis : columns_.axes()) {
      header.push_back(spaced(key_of(axis.rule)));
      widths_.push_back(std::max<std::size_t>(header.back().size(), 4));
      for (const std::string& value : axis.values)
        widths_.back() = std::max(widths_.back(), display_width(printable(value)));
    }
    for (const std::string& rule : columns_.found()) {
      header.push_back(spaced(key_of(rule)));
      widths_.push_back(std::max<std::size_t>(header.back().size(), 4));
    }
    for (const Quantity& quantity : columns_.quantities()) {
      header.push_back(spaced(quantity.name));
      widths_.push_back(std::max<std::size_t>(display_width(header.back()), digits_ + 6));
    }
    console.paragraph(columns_.title(game));
    console.line();
    write(header);
  }

  void row(std::size_t row, const Report& report) override {
    std::vector<std::string> cells;
    for (std::size_t a = 0; a < columns_.axes().size(); ++a)
      cells.push_back(printable(columns_.value(row, a)));
    for (const std::string& rule : columns_.found()) cells.push_back(columns_.setting(row, rule));
    write(with_numbers(std::move(cells), report.answer));
  }

  void finish(const Answer* mean) override {
    if (mean != nullptr) write(with_numbers(std::vector<std::string>(columns_.rule_count(), "mean"), *mean));
    console_.line();
    const auto& rows = columns_.table().rows;
    for (const std::string& note : rows.back().notes) {  // those that hold of all rows with notes
      const auto agrees = [&](const Setup& row) {
        return row.notes.empty() || std::ranges::count(row.notes, note) > 0;
      };
      if (std::ranges::all_of(rows, agrees)) console_.paragraph(note);
    }
    console_.paragraph(
        "Outcomes are probabilities, and the rest are means. --csv and --json give them in full.");
  }

 private:
  std::vector<std::string> with_numbers(std::vector<std::string> cells, const Answer& answer) const {
    for (const Quantity& quantity : columns_.quantities()) {
      const Value* value = columns_.number(quantity, answer);
      if (value == nullptr) {
        cells.emplace_back("-");
      } else {
        cells.push_back(quantity.is_outcome ? as_percent(*value, digits_) : as_decimal(*value, digits_));
      }
    }
    return cells;
  }

  void write(const std::vector<std::string>& cells) {
    std::string line;
    for (std::size_t c = 0; c < cells.size(); ++c) line += "  " + padded(cells[c], widths_[c], Align::right);
    console_.line(line);
  }

  Columns columns_;
  Console& console_;
  int digits_;
  std::vector<std::size_t> widths_;
};

// The first axis runs along the bottom. A second gives the rows of a heat map.
class PlotView final : public TableView {
 public:
  PlotView(const GameCommand& game, Columns columns, Console& console)
      : columns_(std::move(columns)), console_(console) {
    const std::vector<Axis>& axes = columns_.axes();
    if (axes.empty() || axes.size() > 2) {
      throw InputError(
          fmt::format("--plot draws a table with one or two axes, and this one has {}", axes.size()));
    }
    const auto is_numeric = [&](const Axis& axis) {
      const Type type = find_option(game.options, axis.rule)->type;
      return type == Type::integer || type == Type::integers || type == Type::rational;
    };
    const Quantity& quantity = columns_.quantities().front();
    chart_ = {
        .shape = is_numeric(axes[0]) && axes[0].values.size() > 16 ? Chart::Shape::lines : Chart::Shape::bars,
        .title = columns_.title(game),
        .category_label = spaced(key_of(axes[0].rule)),
        .value_label = quantity.label(),
        .categories = axes[0].values,
        .probabilities = quantity.is_outcome};
    const std::vector<double> blank(axes[0].values.size(), NAN);
    if (axes.size() == 1) {
      chart_.series = {{"", blank}};
      return;
    }
    chart_.shape = Chart::Shape::heat_map;
    chart_.series_label = spaced(key_of(axes[1].rule));
    for (const std::string& value : axes[1].values) chart_.series.push_back({value, blank});
  }

  void row(std::size_t row, const Report& report) override {
    const std::vector<std::size_t>& place = columns_.table().places[row];
    const Value* value = columns_.number(columns_.quantities().front(), report.answer);
    if (value != nullptr) chart_.series[place.size() > 1 ? place[1] : 0].values[place[0]] = value->approx();
  }

  void finish(const Answer* /*mean*/) override { console_.plot(chart_); }

 private:
  Columns columns_;
  Console& console_;
  Chart chart_;
};

}  // namespace

std::vector<std::unique_ptr<TableView>> views_of(const GameCommand& game, const Layout& table,
                                                 const Query& query, Console& console) {
  const Columns columns(table, console.wanted());
  std::vector<std::unique_ptr<TableView>> views;
  if (console.wants_plot()) views.push_back(std::make_unique<PlotView>(game, columns, console));
  if (console.format() == Format::json) {
    views.push_back(std::make_unique<JsonView>(game, table, query, console));
  } else if (console.format() != Format::text) {
    views.push_back(std::make_unique<GridView>(columns, console));
  } else if (console.wanted().get) {
    views.push_back(std::make_unique<BareView>(columns, console));
  } else {
    views.push_back(std::make_unique<TextView>(game, columns, console));
  }
  return views;
}

}  // namespace oddsmith::cli
