#include <fmt/format.h>

#include <algorithm>

#include "api/forms/figures.hpp"
#include "api/forms/quantities.hpp"
#include "api/text/typeset.hpp"
#include "api/write/answer_views.hpp"
#include "api/write/histogram.hpp"
#include "api/write/information_sets.hpp"
#include "api/write/verdict_views.hpp"

namespace oddsmith::api {
namespace {

class AnswerText {
 public:
  AnswerText(Printer& printer, const Report& report)
      : printer_(printer), report_(report), answer_(report.answer), digits_(printer.digits().value_or(2)) {}

  void write(const Solved& solved) {
    printer_.paragraph(solved.setup.title);
    if (report_.with_odds) quantities();
    events();
    moves();
    if (report_.with_strategies) strategies();
    write_text(printer_, answer_.information_sets, solved.setup.strategy_names);
    distributions();
    if (report_.section) report_.section->print(printer_);
    if (solved.cross_check) write_text(printer_, *solved.cross_check);
    footnotes({solved.setup.notes.begin(), solved.setup.notes.end()});
  }

 private:
  static constexpr std::size_t most_shown = 20;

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
      rows.push_back({shortened(line.name, 48),
                      with_fractions ? in_brief(line.value, printer_.width() < 80 ? 19 : 31) : "",
                      as_probabilities
                          ? as_percent(line.value, digits_)
                          : as_short_decimal(line.value, printer_.digits().value_or(report_.mean_digits))});
    }
    std::vector<std::string> text = in_columns(rows, {Align::left, Align::left, Align::right});
    if (!as_probabilities && with_fractions) {  // a number needs less room before it than a percentage
      const std::size_t last =
          std::ranges::max(rows, {}, [](const auto& row) { return row[2].size(); })[2].size();
      for (std::string& line : text) line.erase(line.size() - last - 1, 1);
    }
    if (with_fractions && display_width(text.front()) > printer_.width())
      return lay_out(lines, as_probabilities, false);
    shortened_ |=
        std::ranges::any_of(rows, [](const auto& row) { return row[1].find("…") != std::string::npos; });
    return text;
  }

  void block(const std::vector<Line>& lines, bool as_probabilities, bool with_fractions = true) {
    if (lines.empty()) return;
    const std::vector<std::string> text = lay_out(lines, as_probabilities, with_fractions);
    const std::size_t used = std::min(display_width(text.front()) + 2, printer_.width());
    const std::size_t room = as_probabilities ? std::min<std::size_t>(30, printer_.width() - used) : 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::string after = (room == 0 ? "" : bar(lines[i].length, room)) + printable(lines[i].remark);
      printer_.line(after.empty() ? text[i] : text[i] + "  " + after);
    }
  }

  std::string condition() const {
    return answer_.given.empty() ? "" : ", given " + printable(spaced(answer_.given));
  }

  void quantities() {
    const std::vector<Quantity> all = quantities_of(answer_);
    std::vector<Line> lines;
    for (auto quantity = all.begin(); quantity != all.end(); ++quantity) {
      const bool is_measure = !quantity->is_outcome && quantity->name != "payoff";
      if (const Value* value = quantity->in(answer_))
        lines.push_back({quantity->label() + (is_measure ? condition() : ""), *value});
      if (lines.empty() || (quantity + 1 != all.end() && quantity[1].is_outcome == quantity->is_outcome))
        continue;
      printer_.line();
      block(std::exchange(lines, {}), quantity->is_outcome);
    }
  }

  // What a move loses against the best one, which is the first.
  std::string cost_of(const Worth& worth) const {
    const Value loss = worth.value + answer_.moves.front().worth.value * -1;
    if (loss.contains(0)) return loss.is_exact() ? "as good" : "not proven worse";
    const Value cost = loss * (loss.lower() < 0 ? -1 : 1);
    const Rational least_shown = ratio(1, power(10, digits_));
    return "costs " + (cost.upper() < least_shown ? "<" + as_decimal(least_shown, digits_)
                                                  : as_short_decimal(cost, digits_));
  }

  void moves() {
    if (answer_.moves.size() < 2) return;
    const std::size_t shown = std::min(answer_.moves.size(), most_shown);
    std::vector<Line> lines;
    std::vector<std::string> infinite;
    for (const auto& [name, worth] : std::span(answer_.moves).first(shown)) {
      if (worth.infinite != 0) {
        infinite.push_back(printable(name));
      } else {
        lines.push_back({"  " + printable(name), worth.value, lines.empty() ? "best" : cost_of(worth)});
      }
    }
    printer_.line();
    printer_.paragraph("expected payoff after each first move", 2);
    block(lines, false);
    for (const std::string& name : infinite) printer_.paragraph(name + " costs infinitely much", 4);
    note_more(answer_.moves.size() - shown);
  }

  void note_more(std::size_t count) {
    if (count > 0) printer_.paragraph(message("and {} more: {json} lists them all", count), 2);
  }

  void events() {
    std::vector<Line> lines;
    for (const auto& [name, chance] : report_.events.chances) lines.push_back({name, chance});
    if (!lines.empty()) printer_.line();
    block(lines, true);
  }

  std::vector<std::string> remarks_on(std::size_t strategy) const {
    return report_.remarks ? report_.remarks(strategy) : std::vector<std::string>();
  }

  // With the next, which is the other player's.
  bool is_shared(std::size_t strategy) const {
    const std::vector<Strategy>& all = answer_.strategies;
    return strategy + 1 < all.size() && play_alike(all[strategy], all[strategy + 1]) &&
           remarks_on(strategy) == remarks_on(strategy + 1);
  }

  void strategies() {
    std::vector<std::size_t> telling;
    for (std::size_t s = 0; s < answer_.strategies.size(); ++s) {
      const Strategy& strategy = answer_.strategies[s];
      const bool is_forced = strategy.moves.size() == 1 && !strategy.state.empty();
      if (strategy.is_reached && !is_forced) telling.push_back(s);
    }
    const std::size_t shown = std::min(telling.size(), most_shown);
    std::vector<std::vector<std::string>> choices;
    for (const std::size_t s : std::span(telling).first(shown)) {
      const Strategy& strategy = answer_.strategies[s];
      if (!strategy.player.empty()) {
        if (s == 0 || !is_shared(s - 1))
          mix(strategy, is_shared(s) ? "both play" : strategy.player + " plays", remarks_on(s));
        continue;
      }
      const auto& move =
          *std::ranges::find_if(strategy.moves, [](const auto& entry) { return entry.second > 0; });
      choices.push_back({"at " + printable(strategy.state), "play " + printable(move.first)});
    }
    if (!choices.empty()) printer_.line();
    for (const std::string& line : in_columns(choices)) printer_.line(line);
    note_more(telling.size() - shown);
  }

  void mix(const Strategy& strategy, const std::string& heading, const std::vector<std::string>& remarks) {
    constexpr std::size_t few = 8;
    printer_.line();
    printer_.paragraph((strategy.state.empty() ? "" : "at " + strategy.state + ", ") + heading, 2);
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
      printer_.line();
      printer_.paragraph(
          fmt::format("{}{}: median {}, 5% point {}, 95% point {}", spaced(answer_.schema.measures[m]),
                      condition(), histogram.median, histogram.low, histogram.high),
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

  void footnotes(std::vector<Message> notes) {
    if (answer_.depends_on_strategies) notes.emplace_back(strategies_note);
    if (!answer_.is_exact())
      notes.emplace_back("A range such as 0.57..0.58 gives proven bounds: the exact number lies within it.");
    if (shortened_) {
      notes.push_back(message("Long fractions are shortened (…): {get=} prints one whole, and {json} all.",
                              answer_.payoff ? "payoff" : quantities_of(answer_).front().name));
    }
    if (!notes.empty()) printer_.line();
    for (const Message& note : notes) printer_.paragraph(note);
  }

  Printer& printer_;
  const Report& report_;
  const Answer& answer_;
  int digits_;
  bool shortened_ = false;
};

}  // namespace

void write_text(Printer& printer, const Solved& solved) { AnswerText(printer, solved.report).write(solved); }

}  // namespace oddsmith::api
