#include <algorithm>
#include <cmath>

#include "api/text/typeset.hpp"
#include "api/write/titles.hpp"
#include "api/write/views.hpp"
#include "solver/error.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t most_lines = 6;
constexpr std::size_t most_bars = 16;

// Where each label stands, if they are rising numbers.
std::vector<double> positions_of(const Table::Heading& axis) {
  std::vector<double> positions;
  for (const std::string& label : axis.labels) {
    const std::optional<Rational> number = parse_rational(label);
    const double position = number ? to_double(*number) : NAN;
    if (!std::isfinite(position) || (!positions.empty() && position <= positions.back())) return {};
    positions.push_back(position);
  }
  return positions;
}

// Of two axes, the one whose values are the series: lines if either is short enough, else a heat map's rows.
std::size_t series_axis(const Table& table) {
  const auto is_short = [&](std::size_t axis) { return table.axes[axis].labels.size() <= most_lines; };
  if (is_short(0) && is_short(1))
    return positions_of(table.axes[0]).empty() && !positions_of(table.axes[1]).empty() ? 0 : 1;
  return is_short(0) ? 0 : 1;
}

// An axis as it is drawn.
struct Scale {
  std::size_t axis;
  std::string name;
  std::vector<std::string> labels;
  bool has_remarks = false;

  Scale(const Table& table, std::size_t of)
      : axis(of), name(spaced(table.axes[of].option->key())), labels(table.axes[of].labels) {}

  // Adds a rule in brackets, as in "players (wolves)" and "8 (2)", if this axis alone decides it.
  bool remark_on(const Table& table, const Option* rule) {
    std::vector<std::string> remarks(labels.size());
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      const std::string setting = rule_in(table.rows[row], rule);
      const std::string before = std::exchange(remarks[table.places[row][axis]], setting);
      if (!before.empty() && before != setting) return false;
    }
    name += " (" + spaced(rule->key()) + ')';
    for (std::size_t i = 0; i < labels.size(); ++i)
      labels[i] += remarks[i].empty() ? "" : " (" + remarks[i] + ')';
    return has_remarks = true;
  }
};

// Gives each point the rule, where no one axis decides it.
void remark_on_points(const Table& table, const Option* rule, const std::vector<Scale>& scales,
                      Chart& chart) {
  chart.value_label += " (" + spaced(rule->key()) + " in brackets)";
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    Series& series = chart.series[table.places[row][scales.back().axis]];
    series.remarks.resize(series.values.size());
    series.remarks[table.places[row][scales.front().axis]] += '(' + rule_in(table.rows[row], rule) + ')';
  }
}

}  // namespace

void require_drawable_axes(std::size_t count) {
  if (count == 0 || count > 2)
    throw InputError(message("{plot} draws a table with one or two axes, and this one has {}", count));
}

Chart chart_of(const Result& result, const Table& table) {
  require_drawable_axes(table.axes.size());
  const bool has_series = table.axes.size() == 2;
  std::vector<Scale> scales{{table, has_series ? 1 - series_axis(table) : 0}};
  if (has_series) scales.emplace_back(table, series_axis(table));
  Options on_points;
  for (const Option* rule : unasked_rules(table)) {
    if (std::ranges::none_of(scales, [&](Scale& scale) { return scale.remark_on(table, rule); }))
      on_points.push_back(rule);
  }

  const Scale& bottom = scales.front();
  const Quantity& quantity = table.quantities.front();
  const std::vector<double> positions = positions_of(table.axes[bottom.axis]);
  Chart chart{.title = title_of(result, table),
              .category_label = bottom.name,
              .value_label = quantity.label(),
              .series_label = has_series ? scales.back().name : "",
              .categories = bottom.labels,
              .probabilities = quantity.is_outcome};
  if (table.depends_on_strategies && quantity.name != "payoff")
    chart.value_label += " under the strategies found";
  for (const std::string& name : has_series ? scales.back().labels : std::vector<std::string>(1))
    chart.series.push_back({name, std::vector<double>(bottom.labels.size(), NAN)});
  if (chart.series.size() > most_lines) {
    chart.shape = Chart::Shape::heat_map;
  } else if (has_series || (!positions.empty() && positions.size() > most_bars)) {
    chart.shape = Chart::Shape::lines;
    chart.positions = positions;
    chart.round_tics = positions.size() > most_bars && !bottom.has_remarks;
  }
  for (const Option* rule : on_points) remark_on_points(table, rule, scales, chart);
  table.each_row([&](std::size_t row, const Report& report) {
    const std::vector<std::size_t>& place = table.places[row];
    if (const Value* value = quantity.in_row(report.answer))
      chart.series[has_series ? place[scales.back().axis] : 0].values[place[bottom.axis]] = value->approx();
  });
  return chart;
}

}  // namespace oddsmith::api
