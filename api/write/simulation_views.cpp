#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "api/forms/document.hpp"
#include "api/forms/figures.hpp"
#include "api/forms/grid.hpp"
#include "api/text/typeset.hpp"
#include "api/write/reading_document.hpp"
#include "api/write/titles.hpp"
#include "api/write/views.hpp"
#include "solver/number/parse.hpp"
#include "solver/stats/tails.hpp"
#include "solver/stats/trials.hpp"

namespace oddsmith::api {
namespace {

constexpr double confidence = 0.95;
constexpr double normal_quantile = 1.959964;  // for that confidence

// A check takes a decimal to be rounded, so a short one is padded.
std::string payoff_text(double payoff) {
  std::string text = fmt::format("{}", payoff + 0.0);
  if (payoff == std::floor(payoff)) return text;
  const std::string padded_text = fmt::format("{:#.9g}", payoff);
  return to_double(parse_rational(padded_text).value_or(0)) == payoff ? padded_text : text;
}

struct Estimate {
  std::string name;
  double value = 0;
  ChanceRange interval;
};

template <class Number>
Estimate mean_estimate(std::string name, const std::map<Number, std::uint64_t>& counts,
                       std::uint64_t trials) {
  long double mean = 0;
  for (const auto& [value, count] : counts) mean += static_cast<long double>(value) * count / trials;
  long double squares = 0;
  for (const auto& [value, count] : counts) squares += (value - mean) * (value - mean) * count;
  const long double margin =
      trials > 1 ? normal_quantile * std::sqrt(squares / (trials - 1) / trials) : INFINITY;
  return {std::move(name),
          static_cast<double>(mean),
          {static_cast<double>(mean - margin), static_cast<double>(mean + margin)}};
}

class SimulationView {
 public:
  explicit SimulationView(const Simulation& simulation)
      : setup_(simulation.setup),
        schema_(setup_.schema),
        seed_(simulation.seed),
        tally_(simulation.tally ? *simulation.tally : run_trials(simulation.simulator, simulation.plan())) {}

  void describe(Document& document, bool with_payoffs) const {
    const auto write_count = [&](std::string_view key, std::uint64_t count) {
      document.key(key).integer(static_cast<std::int64_t>(count));
    };
    document.parameters(setup_.parameters);
    write_count("trials", tally_.trials);
    write_count("seed", seed_);
    document.key("counts").begin_object();
    for (int o = 0; o < std::ssize(schema_.outcomes); ++o)
      write_count(schema_.outcomes[o], tally_.count_of(o));
    document.end().key("histograms").begin_object();
    for (std::size_t m = 0; m < schema_.measures.size(); ++m) {
      document.key(schema_.measures[m]).begin_object(Spacing::one_line);
      for (const auto& [value, count] : tally_.histogram(m)) write_count(std::to_string(value), count);
      document.end();
    }
    if (with_payoffs) {
      document.key("payoff").begin_object(Spacing::one_line);
      for (const auto& [payoff, count] : tally_.payoffs()) write_count(payoff_text(payoff), count);
      document.end();
    }
    document.end();
    if (setup_.reading) write_reading(document, "read", *setup_.reading);
  }

  void write_text(Printer& printer) const {
    const int digits = printer.digits().value_or(2);
    const auto percent = [&](double share) { return as_percent(from_float(share), digits); };
    const auto decimal = [&](double mean) {
      return fmt::format("{:.{}f}", mean, printer.digits().value_or(3));
    };
    std::vector<std::vector<std::string>> rows = {{"", "count", "estimate", "95% confidence"}};
    int outcome = 0;
    for (const auto& [name, share, interval] : rates()) {
      rows.push_back({printable(spaced(name)), std::to_string(tally_.count_of(outcome++)), percent(share),
                      percent(interval.least) + " to " + percent(interval.most)});
    }
    for (const auto& [name, mean, interval] : means()) {
      rows.push_back(
          {"mean " + printable(spaced(name)), "", decimal(mean),
           tally_.trials > 1 ? decimal(interval.least) + " to " + decimal(interval.most) : "unknown"});
    }
    printer.paragraph(setup_.title);
    printer.paragraph(fmt::format("{} simulated with seed {}: estimates, not the exact answer",
                                  counted(static_cast<long long>(tally_.trials), "game", "games"), seed_));
    printer.line();
    for (const std::string& line : in_columns(rows, {Align::left, Align::right, Align::right}))
      printer.line(line);
    if (!setup_.notes.empty()) printer.line();
    for (const std::string& note : setup_.notes) printer.paragraph(note);
  }

  void write_markdown(Printer& printer) const {
    Grid grid(printer, {"name", "estimate", "95% from", "95% to"});
    for (const std::vector<Estimate>& estimates : {rates(), means()}) {
      for (const auto& [name, value, interval] : estimates) {
        grid.name(name);
        for (const double figure : {value, interval.least, interval.most}) {
          grid.figure(std::isfinite(figure) ? fmt::format("{:.{}f}", figure, printer.digits().value_or(4))
                                            : "");
        }
        grid.end_row();
      }
    }
  }

  Chart chart(std::string title) const {
    Chart chart{.title = std::move(title),
                .value_label = fmt::format("share of {} simulated games", tally_.trials),
                .series = {{}}};
    for (const Estimate& rate : rates()) {
      chart.categories.push_back(spaced(rate.name));
      chart.series[0].values.push_back(rate.value);
    }
    return chart;
  }

 private:
  std::vector<Estimate> rates() const {
    std::vector<Estimate> estimates;
    for (int o = 0; o < std::ssize(schema_.outcomes); ++o) {
      const std::uint64_t count = tally_.count_of(o);
      estimates.push_back({schema_.outcomes[o],
                           static_cast<double>(count) / static_cast<double>(tally_.trials),
                           confidence_interval(tally_.trials, count, confidence)});
    }
    return estimates;
  }

  std::vector<Estimate> means() const {
    std::vector<Estimate> estimates;
    if (schema_.has_payoff) estimates.push_back(mean_estimate("payoff", tally_.payoffs(), tally_.trials));
    for (std::size_t m = 0; m < schema_.measures.size(); ++m) {
      estimates.push_back(mean_estimate(schema_.measures[m], tally_.histogram(m), tally_.trials));
    }
    std::erase_if(estimates, [](const Estimate& mean) { return !std::isfinite(mean.value); });
    return estimates;
  }

  const Setup& setup_;
  const Schema& schema_;
  std::uint64_t seed_;
  Tally tally_;
};

void stream_csv(Printer& printer, const Simulation& simulation) {
  const Schema& schema = simulation.setup.schema;
  const bool with_payoffs = simulation.needs_payoffs();
  std::vector<std::string> header = {"outcome"};
  header.insert(header.end(), schema.measures.begin(), schema.measures.end());
  if (with_payoffs) header.emplace_back("payoff");
  const Grid grid(printer, header);

  std::vector<std::string> outcomes;
  outcomes.reserve(schema.outcomes.size());
  for (const std::string& name : schema.outcomes) outcomes.push_back(csv_cell(name));
  const auto describe = [&](const Trial& trial, std::string& text) {
    text += outcomes[trial.outcome];
    for (std::size_t m = 0; m < schema.measures.size(); ++m) {
      const fmt::format_int digits(measure_of(trial.measures, m));
      (text += ',').append(digits.data(), digits.size());
    }
    if (with_payoffs) (text += ',') += payoff_text(trial.payoff);
    text += '\n';
  };
  stream_trials(simulation.simulator, simulation.plan(), describe,
                [&](std::string_view text) { printer.out().write(text); });
}

}  // namespace

void describe(Document& document, const Simulation& simulation) {
  SimulationView(simulation).describe(document, document.wants("histograms") && simulation.needs_payoffs());
}

void show(Printer& printer, const Result& /*result*/, const Simulation& simulation) {
  if (printer.format() == Format::csv) return stream_csv(printer, simulation);
  const SimulationView view(simulation);
  if (printer.format() == Format::markdown) {
    view.write_markdown(printer);
  } else {
    view.write_text(printer);
  }
}

Chart chart_of(const Result& result, const Simulation& simulation) {
  return SimulationView(simulation).chart(title_of(result, simulation.setup));
}

}  // namespace oddsmith::api
