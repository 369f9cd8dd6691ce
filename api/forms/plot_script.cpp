#include "api/forms/plot_script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <locale>
#include <numeric>

#include "api/text/typeset.hpp"

namespace oddsmith::api {
namespace {

// Okabe and Ito's palette, and for heat maps viridis: both are told apart with any colour vision.
constexpr std::array series_colours{"#0072B2", "#E69F00", "#009E73", "#CC79A7",
                                    "#56B4E9", "#D55E00", "#000000"};
constexpr auto viridis =
    "(0 '#440154', 1 '#46327e', 2 '#365c8d', 3 '#277f8e', 4 '#1fa187', 5 '#4ac16d', 6 '#a0da39', 7 "
    "'#fde725')";

// Inside single quotes gnuplot should expand nothing, but a quote or a backslash makes it lose track of them.
// So each character that means something to it is joined on by its octal code.
std::string literal(std::string_view text, std::size_t line_length = 70) {
  std::string result;
  for (const std::string& line : wrap(printable(text), line_length)) {
    result += result.empty() ? "'" : R"( . "\n" . ')";
    for (const char c : line) {
      const bool is_special = std::string_view("'\"\\@`").find(c) != std::string_view::npos;
      result += is_special ? fmt::format(R"(' . "\{:03o}" . ')", static_cast<int>(c)) : std::string(1, c);
    }
    result += '\'';
  }
  return result;
}

constexpr std::size_t longest_tic = 48;

// At most `most` of the names, evenly spread. A tic's label is a format, so its percent signs are doubled.
std::string tics(const std::vector<std::string>& names, const std::vector<double>& positions,
                 std::size_t most, std::size_t line_length = longest_tic * 2) {
  const std::size_t stride = (names.size() + most - 1) / most;
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < names.size(); i += stride) {
    std::string label;
    for (const char c : shortened(names[i], longest_tic))
      label += c == '%' ? std::string("%%") : std::string(1, c);
    shown.push_back(fmt::format("{} {}", literal(label, line_length), positions[i]));
  }
  return fmt::format("({})", fmt::join(shown, ", "));
}

std::vector<double> evenly_spaced(std::size_t count) {
  std::vector<double> positions(count);
  std::iota(positions.begin(), positions.end(), 0.0);
  return positions;
}

// The room that each position has. A bar stays wide enough to see.
double spacing_of(const std::vector<double>& positions) {
  if (positions.size() < 2) return 1;
  const double span = positions.back() - positions.front();
  double least = span;
  for (std::size_t i = 1; i < positions.size(); ++i) least = std::min(least, positions[i] - positions[i - 1]);
  return positions.size() > 60 ? least : std::max(least, span / 100);
}

// 1, 2 or 5 times a power of ten.
double round_step(double at_least) {
  const double power = std::pow(10.0, std::floor(std::log10(at_least)));
  for (const double step : {power, 2 * power, 5 * power}) {
    if (step >= at_least) return step;
  }
  return 10 * power;
}

class Script {
 public:
  Script(const Chart& chart, Picture picture)
      : chart_(chart),
        scale_(chart.probabilities ? 100 : 1),
        x_(chart.positions.empty() ? evenly_spaced(std::max<std::size_t>(chart.categories.size(), 1))
                                   : chart.positions),
        spacing_(spacing_of(x_)) {
    const auto rows = static_cast<int>(chart.series.size());
    const int height = chart.shape == Chart::Shape::heat_map  ? std::clamp(190 + 34 * rows, 360, 860)
                       : chart.shape == Chart::Shape::choices ? std::clamp(170 + 24 * rows, 300, 1100)
                                                              : 540;
    add("set encoding utf8");
    add("set terminal {} size 900,{} noenhanced font 'sans-serif,{}' background '#ffffff'",
        picture == Picture::svg ? "svg" : "pngcairo", height, picture == Picture::svg ? 15 : 11);
    add("set title {}", literal(chart.title, 90));
    add("set tics out nomirror scale 0.5");
    const double margin =
        chart.positions.empty() ? 0.5 : std::max(spacing_ / 2, (x_.back() - x_.front()) / 80);
    add("set xrange [{}:{}]", x_.front() - margin, x_.back() + margin);
    chart.round_tics ? label_round_numbers() : label_categories();
    chart.shape == Chart::Shape::heat_map  ? heat_map()
    : chart.shape == Chart::Shape::choices ? choices()
                                           : bars_or_lines();
  }

  std::string text() && { return std::move(text_); }

 private:
  template <class... Arguments>
  void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
  }

  double value(std::size_t series, std::size_t category) const {
    const double x = chart_.series[series].values[category] * scale_;
    return std::isfinite(x) ? x : NAN;
  }

  std::pair<double, double> range() const {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (std::size_t s = 0; s < chart_.series.size(); ++s) {
      for (std::size_t c = 0; c < chart_.categories.size(); ++c) {
        least = std::fmin(least, value(s, c));
        most = std::fmax(most, value(s, c));
      }
    }
    return least <= most ? std::pair(least, most) : std::pair(0.0, 1.0);
  }

  // A last category that is no number, as for what lies past a cut, keeps its name.
  void label_round_numbers() {
    const bool has_named_end = std::isalpha(chart_.categories.back().front(), std::locale::classic());
    const double last = x_[x_.size() - (has_named_end ? 2 : 1)];
    const bool whole = std::ranges::all_of(x_, [&](double x) { return x > last || x == std::floor(x); });
    const double count = last < 1e5 ? 16 : 8;
    const double step = round_step(std::max((last - x_.front()) / count, whole ? 1.0 : 0.0));
    add("set xlabel {}\nset format x '%.10g'", literal(chart_.category_label));
    add("set xtics {},{},{}", std::ceil(x_.front() / step) * step, step, last);
    if (has_named_end) add("set xtics add ({} {})", literal(chart_.categories.back()), x_.back());
  }

  // gnuplot leaves room for one line under the axis, and for none beside it.
  void label_categories() {
    constexpr std::size_t axis_length = 72;  // in characters
    const std::size_t count = std::max<std::size_t>(chart_.categories.size(), 1);
    const std::size_t room = std::max<std::size_t>(axis_length / count, 3) - 2;
    std::size_t longest = 1;
    std::size_t lines = 1;
    for (const std::string& name : chart_.categories) {
      longest = std::max(longest, std::min(display_width(name), longest_tic));
      if (count <= 8) lines = std::max(lines, wrap(printable(shortened(name, longest_tic)), room).size());
    }
    add("set xlabel {} offset 0,{}", literal(chart_.category_label), 1 - static_cast<int>(lines));
    if (count <= 8) {
      add("set xtics {}", tics(chart_.categories, x_, count, room));
      if (lines > 1) add("set bmargin {}", lines + (chart_.category_label.empty() ? 2 : 3));
    } else if (longest > 7 && longest > room) {
      add("set xtics rotate by {} right {}", longest > 16 ? 90 : 40, tics(chart_.categories, x_, 30));
    } else {
      add("set xtics {}", tics(chart_.categories, x_, (longest > 4 ? 108 : 90) / (longest + 2)));
    }
  }

  std::string figure(double x, int decimals) const {
    if (!chart_.probabilities) return fmt::format("{:.{}g}", x, decimals + 2);
    const double least_shown = std::pow(10.0, -decimals);
    if (x > 0 && x < least_shown) return fmt::format("<{:g}%", least_shown);
    if (x < 100 && x > 100 - least_shown) return fmt::format(">{:g}%", 100 - least_shown);
    return fmt::format("{:.{}f}%", x, decimals);
  }

  bool has_room_for_figures() const {
    const double places = (x_.back() - x_.front()) / spacing_ + 1;
    return chart_.shape == Chart::Shape::bars && places * static_cast<double>(chart_.series.size()) <= 16;
  }

  const std::string& remark(std::size_t series, std::size_t category) const {
    static const std::string none;
    return chart_.series[series].remarks.empty() ? none : chart_.series[series].remarks[category];
  }

  void bars_or_lines() {
    const auto [least, most] = range();
    const double margin =
        std::max(most, 0.0) > std::min(least, 0.0) ? (std::max(most, 0.0) - std::min(least, 0.0)) / 12 : 1;
    add("set yrange [{}:{}]", least < 0 ? least - margin : 0, std::max(most, 0.0) + margin);
    add("set ylabel {}", literal(chart_.value_label));
    add("set format y '{}'", chart_.probabilities ? "%g%%" : "%g");
    add("set border 3 linecolor '#555555'\nset grid ytics linetype 1 linecolor '#e4e4e4'\nset style fill "
        "solid noborder");
    add("set key outside right top Left reverse samplen 1.5");
    if (!chart_.series_label.empty()) add("set key title {}", literal(chart_.series_label));
    if (chart_.series.size() < 2 && chart_.series_label.empty()) add("unset key");

    const bool bars = chart_.shape == Chart::Shape::bars;
    const auto count = static_cast<double>(chart_.series.size());
    const double width = spacing_ * (chart_.categories.size() > 60 ? 1.0 : 0.72) / count;
    add("set boxwidth {}", width);
    std::vector<std::string> plots;
    for (std::size_t s = 0; s < chart_.series.size(); ++s) {
      const double shift = bars ? (static_cast<double>(s) - (count - 1) / 2) * width : 0;
      series_data(s, shift, has_room_for_figures());
      const auto points = fmt::format("linespoints linewidth 2 pointtype {} pointsize {}", 5 + 2 * (s % 5),
                                      chart_.categories.size() > 60 ? 0 : 0.8);
      plots.push_back(fmt::format("$series{} with {} linecolor '{}' title {}", s, bars ? "boxes" : points,
                                  series_colours[s % series_colours.size()], literal(chart_.series[s].name)));
    }
    add("plot {}", fmt::join(plots, ", "));
  }

  void series_data(std::size_t s, double shift, bool labelled) {
    std::string data;
    for (std::size_t c = 0; c < chart_.categories.size(); ++c) {
      const double x = x_[c] + shift;
      const double y = value(s, c);
      if (std::isnan(y)) continue;
      data += fmt::format("{} {}\n", x, y);
      const std::string label = labelled ? figure(y, 1) : remark(s, c);
      if (!label.empty())
        add("set label {} at {},{} center offset 0,{}", literal(label), x, y, y < 0 ? -0.7 : 0.7);
    }
    add("$series{} << END\n{}END", s,
        data.empty() ? fmt::format("{} 0\n", 2 * x_.front() - x_.back() - spacing_) : data);
  }

  // The edges between the cells below a half and the others, as vectors.
  std::string even_odds_line() const {
    std::string edges;
    const auto differ = [](double a, double b) { return (a < 50 && b >= 50) || (a >= 50 && b < 50); };
    for (std::size_t s = 0; s < chart_.series.size(); ++s) {
      for (std::size_t c = 0; c < chart_.categories.size(); ++c) {
        const std::string corner = fmt::format("{} {}", x_[c] - 0.5, static_cast<double>(s) - 0.5);
        if (c > 0 && differ(value(s, c - 1), value(s, c))) edges += corner + " 0 1\n";
        if (s > 0 && differ(value(s - 1, c), value(s, c))) edges += corner + " 1 0\n";
      }
    }
    return edges;
  }

  void plot_cells(const std::string& cells) {
    const std::string edges = chart_.probabilities ? even_odds_line() : "";
    add("set cblabel {}", literal(chart_.value_label + (edges.empty() ? "" : "; the red line marks 50%")));
    if (chart_.probabilities) add("set cbtics 25");
    add("$cells << END\n{}END\nset style fill solid border", cells);
    if (!edges.empty()) add("$edges << END\n{}END", edges);
    add("plot $cells using 1:2:(0.5):(0.5):3 with boxxyerror linecolor palette{}",
        edges.empty() ? "" : ", $edges with vectors nohead linewidth 3 linecolor '#ff3b30'");
  }

  void label_rows(std::size_t most) {
    std::vector<std::string> names;
    for (const Series& row : chart_.series) names.push_back(row.name);
    add("set border 0\nset ylabel {}\nset ytics {}", literal(chart_.series_label),
        tics(names, evenly_spaced(names.size()), most));
    add("set yrange [-0.5:{}]", static_cast<double>(names.size()) - 0.5);
  }

  // Where there is room, each cell has the name of its choice as well as its colour.
  void choices() {
    constexpr std::size_t most_rows = 40;
    label_rows(most_rows);
    add("set key outside right top Left reverse samplen 1.5");
    const std::size_t room = chart_.series.size() <= most_rows ? 66 / chart_.categories.size() : 0;
    add("set style fill solid 0.55 {}", room > 1 ? "border linecolor '#ffffff'" : "noborder");
    std::vector<std::string> plots;
    for (std::size_t choice = 0; choice < chart_.choices.size(); ++choice) {
      const std::string label = shortened(chart_.choices[choice], std::max<std::size_t>(room, 1));
      std::string cells;
      for (std::size_t s = 0; s < chart_.series.size(); ++s) {
        for (std::size_t c = 0; c < chart_.categories.size(); ++c) {
          if (value(s, c) != static_cast<double>(choice)) continue;
          cells += fmt::format("{} {}\n", c, s);
          if (room > 1) add("set label {} at {},{} center front", literal(label), c, s);
        }
      }
      add("$cells{} << END\n{}END", choice, cells);
      plots.push_back(fmt::format("$cells{} using 1:2:(0.5):(0.5) with boxxyerror fillcolor '{}' title {}",
                                  choice, series_colours[choice % series_colours.size()],
                                  literal(chart_.choices[choice], 24)));
    }
    add("plot {}", fmt::join(plots, ", "));
  }

  void heat_map() {
    auto [least, most] = chart_.probabilities ? std::pair(0.0, 100.0) : range();
    if (least == most) ++most;
    add("unset key");
    label_rows(20);
    add("set palette defined {}\nset cbrange [{}:{}]", viridis, least, most);
    add("set format cb '{}'", chart_.probabilities ? "%g%%" : "%g");

    const bool labelled = chart_.categories.size() <= 20 && chart_.series.size() <= 20;
    const bool crowded = chart_.categories.size() > 12;
    std::string data;
    for (std::size_t s = 0; s < chart_.series.size(); ++s) {
      for (std::size_t c = 0; c < chart_.categories.size(); ++c) {
        const double z = value(s, c);
        if (std::isnan(z)) continue;
        data += fmt::format("{} {} {}\n", c, s, z);
        if (!labelled) continue;
        std::string label = figure(z, crowded ? 0 : 1);
        if (crowded && label.ends_with('%')) label.pop_back();
        label += remark(s, c);
        add("set label {} at {},{} center front textcolor '{}'", literal(label), c, s,
            z - least > 0.55 * (most - least) ? "#000000" : "#ffffff");
      }
    }
    plot_cells(data);
  }

  const Chart& chart_;
  double scale_;
  std::vector<double> x_;  // of the categories
  double spacing_;
  std::string text_;
};

}  // namespace

std::string plot_script(const Chart& chart, Picture picture) { return Script(chart, picture).text(); }

}  // namespace oddsmith::api
