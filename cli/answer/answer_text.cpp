#include "cli/answer/answer_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/answer/histogram.hpp"
#include "cli/answer/quantities.hpp"
#include "cli/write/figures.hpp"
#include "cli/write/grid.hpp"
#include "cli/write/text.hpp"

namespace oddsmith::cli {
namespace {

class Page {
 public:
  Page(Console& console, const Report& report)
      : console_(console),
        report_(report),
        answer_(report.answer),
        digits_(console.wanted().digits.value_or(2)) {}

  void write(const Setup& setup) {
    console_.paragraph(setup.title);
    quantities();
    if (!report_.strategies_in_section) strategies();
    distributions();
    for (const Section& section : report_.sections) {
      if (section.text) section.text(console_);
    }
    footnotes(setup.notes);
  }

 private:
  struct Line {
    std::string name;
    Value value;
    std::string remark{};
    double length = value.approx();  // of its bar
  };

  // Each line's name, number and rounded number. On a narrow terminal the bars shrink, then the numbers go.
  std::vector<std::string> lay_out(const std::vector<Line>& lines, bool as_probabilities,
                                   bool with_fractions) {
    std::vector<std::vector<std::string>> rows;
    for (const Line& line : lines) {
      rows.push_back(
          {shortened(line.name, 48),
           with_fractions ? in_brief(line.value, console_.width() < 80 ? 19 : 31) : "",
           as_probabilities ? as_percent(line.value, digits_) : as_short_decimal(line.value, digits_)});
    }
    std::vector<std::string> text = in_columns(rows, {Align::left, Align::left, Align::right});
    if (!as_probabilities && with_fractions) {  // a number needs less room before it than a percentage
      const std::size_t last =
          std::ranges::max(rows, {}, [](const auto& row) { return row[2].size(); })[2].size();
      for (std::string& line : text) line.erase(line.size() - last - 1, 1);
    }
    if (with_fractions && display_width(text.front()) > console_.width())
      return lay_out(lines, as_probabilities, false);
    shortened_ |=
        std::ranges::any_of(rows, [](const auto& row) { return row[1].find("…") != std::string::npos; });
    return text;
  }

  void block(const std::vector<Line>& lines, bool as_probabilities, bool with_fractions = true) {
    if (lines.empty()) return;
    const std::vector<std::string> text = lay_out(lines, as_probabilities, with_fractions);
    const std::size_t used = std::min(display_width(text.front()) + 2, console_.width());
    const std::size_t room = as_probabilities ? std::min<std::size_t>(30, console_.width() - used) : 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::string after = (room == 0 ? "" : bar(lines[i].length, room)) + printable(lines[i].remark);
      console_.line(after.empty() ? text[i] : text[i] + "  " + after);
    }
  }

  void quantities() {
    for (const bool outcomes : {true, false}) {
      std::vector<Line> lines;
      for (const Quantity& quantity : quantities_of(answer_.schema)) {
        if (quantity.is_outcome != outcomes) continue;
        if (const Value* value = quantity.in(answer_)) lines.push_back({quantity.label(), *value});
      }
      if (!lines.empty()) console_.line();
      block(lines, outcomes);
    }
  }

  void strategies() {
    constexpr std::size_t most_shown = 20;
    const std::size_t shown = std::min(answer_.strategies.size(), most_shown);
    std::vector<std::vector<std::string>> choices;
    for (std::size_t s = 0; s < shown; ++s) {
      const Strategy& strategy = answer_.strategies[s];
      if (!strategy.player.empty()) {
        mix(strategy, s < report_.remarks.size() ? report_.remarks[s] : std::vector<std::string>());
        continue;
      }
      const auto& move =
          *std::ranges::find_if(strategy.moves, [](const auto& entry) { return entry.second > 0; });
      choices.push_back({"at " + printable(strategy.state), "play " + printable(move.first)});
    }
    if (!choices.empty()) console_.line();
    for (const std::string& line : in_columns(choices)) console_.line(line);
    if (shown < answer_.strategies.size()) {
      console_.paragraph(fmt::format("and {} more: --json lists them all", answer_.strategies.size() - shown),
                         2);
    }
  }

  void mix(const Strategy& strategy, const std::vector<std::string>& remarks) {
    constexpr std::size_t few = 8;
    console_.line();
    console_.paragraph(
        (strategy.state.empty() ? "" : "at " + strategy.state + ", ") + strategy.player + " plays", 2);
    std::vector<Line> lines;
    for (std::size_t m = 0; m < strategy.moves.size(); ++m) {
      const auto& [move, probability] = strategy.moves[m];
      const std::string remark = m < remarks.size() ? remarks[m] : "";
      if (probability == 0 && remark.empty() && strategy.moves.size() > few) continue;
      lines.push_back({"  " + printable(move), probability, remark});
    }
    // Under bounds, the strategies are fractions of 2^52 that say nothing to a reader.
    block(lines, true, !answer_.payoff || answer_.payoff->is_exact());
  }

  void distributions() {
    for (std::size_t m = 0; m < answer_.distributions.size(); ++m) {
      const Histogram histogram = histogram_of(answer_.distributions[m]);
      console_.line();
      console_.paragraph(
          fmt::format("{}: median {}, 5% point {}, 95% point {}", spaced(answer_.schema.measures[m]),
                      histogram.median, histogram.low, histogram.high),
          2);
      double tallest = 0;
      for (const auto& [name, probability] : histogram.bins)
        tallest = std::max(tallest, probability.approx());
      std::vector<Line> lines;
      for (const auto& [name, probability] : histogram.bins) {
        lines.push_back({"  " + name, probability, "", probability.approx() / tallest});
      }
      block(lines, true, !histogram.grouped);
    }
  }

  void footnotes(std::vector<std::string> notes) {
    if (!answer_.is_exact())
      notes.emplace_back("A range such as 0.57..0.58 gives proven bounds: the exact number lies within it.");
    if (shortened_) {
      notes.push_back(
          fmt::format("Long fractions are shortened (…): --get {} prints one whole, and --json all.",
                      answer_.payoff ? "payoff" : answer_.schema.outcomes.front()));
    }
    if (!notes.empty()) console_.line();
    for (const std::string& note : notes) console_.paragraph(note);
  }

  Console& console_;
  const Report& report_;
  const Answer& answer_;
  int digits_;
  bool shortened_ = false;
};

}  // namespace

void write_text(Console& console, const Setup& setup, const Report& report) {
  Page(console, report).write(setup);
}

void write_grid(Console& console, const Setup& setup, const Report& report) {
  const Answer& answer = report.answer;
  Grid grid(console, {"kind", "name", "key", "decimal", "exact"});
  const auto row = [&](const char* kind, std::string_view name, std::string_view key, const Value& value) {
    grid.figure(kind).name(name).name(key).number(&value).end_row();
  };
  for (const std::string& rule : setup.found)
    row("rule", key_of(rule), "", Value(setup.parameters.integer(rule)));
  for (const Quantity& quantity : quantities_of(answer.schema)) {
    if (const Value* value = quantity.in(answer))
      row(quantity.is_outcome ? "outcome" : "expectation", quantity.name, "", *value);
  }
  for (std::size_t m = 0; m < answer.distributions.size(); ++m) {
    const auto& [values, more] = answer.distributions[m];
    for (const auto& [amount, probability] : values) {
      row("distribution", answer.schema.measures[m], std::to_string(amount), probability);
    }
    if (more) row("distribution", answer.schema.measures[m], "more", *more);
  }
  for (const auto& [state, player, moves] : answer.strategies) {
    const std::string name = fmt::format("{}{}{}", state, state.empty() || player.empty() ? "" : "/", player);
    for (const auto& [move, probability] : moves) row("strategy", name, move, probability);
  }
  for (const Section& section : report.sections) {
    if (section.grid) section.grid(grid);
  }
}

}  // namespace oddsmith::cli
