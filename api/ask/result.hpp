// What ask() gives: data, with nothing yet laid out for reading.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "api/forms/quantities.hpp"
#include "api/games/entry.hpp"
#include "solver/stats/fit.hpp"
#include "solver/stats/trials.hpp"

namespace oddsmith::api {

// The rules with one option changed.
struct Neighbour {
  const Option* option = nullptr;
  Setting setting;
  double p_value = 0;
};

Message fits_text(const std::vector<Neighbour>& neighbours);
void write_better_fit(Document& document, const std::vector<Neighbour>& neighbours);

// Whether some trials could have come from one set-up.
struct Verdict {
  Setup setup;
  Fit fit;
  double alpha = 0;
  double bias = detectable_bias(fit, alpha);
  std::vector<Neighbour> better_fit{};
  std::vector<std::string> inferred{};  // the outcomes whose counts were worked out from other figures

  bool consistent() const { return fit.consistent(alpha); }
};

struct CrossCheck {
  std::uint64_t seed = 0;
  Verdict verdict;
};

struct Solved {
  Setup setup;
  Report report;
  std::optional<CrossCheck> cross_check{};
};

// An answer for every combination of the axes that is a game.
struct Table {
  struct Heading {
    const Option* option;
    std::vector<std::string> labels;  // its values, as they were given
  };
  using Visitor = std::function<void(std::size_t row, const Report&)>;

  std::vector<Heading> axes;
  std::vector<Setup> rows;
  std::vector<std::vector<std::size_t>> places;  // each row's, on each axis
  std::vector<Quantity> quantities;              // of any row, outcomes first; with `get`, that one alone
  std::string given;                             // the outcome on which the measures are conditional, if any
  bool depends_on_strategies = false;  // as some row's answer does; the payoff is then the first quantity

  // These two are filled unless the rows are streamed.
  std::vector<Report> reports;
  std::optional<Answer> mean;
  std::function<std::optional<Answer>(const Visitor&)> stream;
  std::shared_ptr<const std::vector<Message>> warnings;  // with those of the rows that have been streamed

  // Visits the rows in order, streamed or not. Returns their mean, if that was asked for.
  std::optional<Answer> each_row(const Visitor& visit) const;
};

struct Simulation {
  Setup setup;
  Query query;
  Simulator simulator;
  std::uint64_t trials = 0;
  std::uint64_t seed = 0;
  std::optional<Tally> tally{};  // unless the request was to stream

  TrialPlan plan() const { return {trials, seed, query.monitor()}; }
  // Whether a check needs each trial's payoff, because its outcome does not tell it. It may solve the game.
  bool needs_payoffs() const;
};

// A verdict for each set-up in the data. Each has an equal share of alpha.
struct Check {
  std::vector<Verdict> rows;
  Options axes;  // the rules that came from the data; with any, the check is a sweep
  double alpha = 0;
  std::vector<Neighbour> better_fit{};  // under which every row would pass
  Reading reading{};                    // of the data; it has no shape if they came from no file

  bool is_sweep() const { return !axes.empty(); }
  bool consistent() const;
  double p_value() const;
  std::uint64_t trials() const;
};

struct Result {
  std::string game;
  std::variant<Solved, Table, Simulation, Check, std::shared_ptr<const Listing>> content;
  std::optional<std::string> get{};  // the one quantity, or the rule found, that was asked for
  std::vector<Message> warnings{};
  std::optional<std::string> title{};  // in place of the usual one

  // False if a check or a cross-check failed.
  bool consistent() const;
};

}  // namespace oddsmith::api
