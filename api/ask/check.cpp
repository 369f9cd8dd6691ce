#include <fmt/format.h>

#include <algorithm>

#include "api/ask/diagnosis.hpp"
#include "api/ask/job.hpp"
#include "api/read/results/collector.hpp"
#include "api/text/typeset.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

// Of a sweep's failed rows, this many get a diagnosis of their own.
constexpr std::size_t rows_diagnosed = 25;

// Fewer trials in all show too little to pass, unless the user says what shift they need catch.
constexpr std::uint64_t fewest_trials = 50;

// The outcomes whose counts the report shows, but the data do not hold.
std::vector<std::string> inferred_outcomes(const Fit& fit, const Sample& sample, const Schema& schema,
                                           bool has_rates) {
  std::vector<bool> is_counted(schema.outcomes.size());
  for (const Frequencies& histogram : sample.histograms) {
    if (has_rates || histogram.columns.front() != outcome_column) continue;
    for (const auto& [result, entry] : histogram.entries) is_counted[result[0]] = true;
  }
  std::vector<std::string> names;
  for (const Fit::Cell& cell : fit.cells) {
    if (cell.kind != Fit::Cell::Kind::outcome || cell.observed.most == 0) continue;
    const std::optional<std::size_t> outcome = find_name(cell.name, schema.outcomes);
    if (outcome && !is_counted[*outcome]) names.push_back(cell.name);
  }
  return names;
}

// The data under one reading, and their verdicts.
struct Judged : Results {
  Check check;

  // What two readings must agree on.
  std::pair<bool, bool> verdict() const { return {check.consistent(), check.trials() >= fewest_trials}; }
};

Judged judge(Results results, const Sweep& sweep, const Job& job) {
  Check check{.axes = sweep.axes_among(results.rules), .alpha = job.alpha()};
  for (const auto& [number, has_rates, sample] : results.set_ups) {
    const Setup& setup = sweep[number].setup;
    Fit fit = test_fit(sample, setup.solve(query_to_test(sample, setup.schema, job.query)).answer);
    Verdict& row = check.rows.emplace_back(
        Verdict{setup, std::move(fit), check.alpha / static_cast<double>(results.set_ups.size())});
    row.inferred = inferred_outcomes(row.fit, sample, setup.schema, has_rates);
  }
  const auto is_impossible = [](const Verdict& row) { return row.fit.impossible.has_value(); };
  if (results.is_cut_short && std::ranges::none_of(check.rows, is_impossible)) {
    throw LimitError(message("the data are past the limit of {} different results in a set-up, or {} in all",
                             max_distinct_results, max_results_in_all),
                     {"check fewer columns or set-ups at a time"});
  }
  return {std::move(results), std::move(check)};
}

// A reading that goes against a column's name is a rival only where the plain one has too few trials, or
// fails while it passes.
Attempts<Judged> judge_all(Attempts<Results> read, const Sweep& sweep, const Job& job) {
  Attempts<Judged> judged{.nearest = read.nearest};
  for (Results& results : read.fits) {
    const auto [passes, is_enough] = results.is_guess ? judged.fits[0].verdict() : std::pair(false, false);
    if (passes && is_enough) continue;
    Judged own = judge(std::move(results), sweep, job);
    if (!is_enough || own.check.consistent()) judged.fits.push_back(std::move(own));
  }
  return judged;
}

Judged read_and_judge(const Job& job, Sweep& sweep) {
  const CommandOptions& options = command_options();
  const std::optional<Source> data = job.command.optional(options.data);
  Collector collector(data ? data->label() : message("{observed}"), sweep.subject());
  if (data) {
    TextFile file(*data, job.query.monitor());
    collect_file(file, collector,
                 job.command.has(options.columns) ? split(job.command[options.columns], ',')
                                                  : std::vector<std::string>());
  } else {
    collect_observed(job.command[options.observed], collector);
  }
  const auto agree = [](const Judged& one, const Judged& other) { return one.verdict() == other.verdict(); };
  return the_one_reading(data ? data->label() : "what was observed",
                         judge_all(collector.finish(), sweep, job), agree);
}

void diagnose(Judged& judged, const Sweep& sweep, const Job& job) {
  Check& result = judged.check;
  std::vector<Evidence> evidence;  // the failed first
  std::size_t failed = 0;
  for (std::size_t i = 0; i < result.rows.size(); ++i) {
    Verdict& row = result.rows[i];
    evidence.push_back({&sweep[judged.set_ups[i].number], &judged.set_ups[i].sample, row.fit.payoff_only});
    if (row.consistent()) continue;
    if (failed < rows_diagnosed) row.better_fit = better_fits(job, {&evidence[i], 1}, row.alpha);
    std::swap(evidence[failed++], evidence[i]);
  }
  result.better_fit =
      evidence.size() > 1 ? better_fits(job, evidence, result.alpha) : result.rows[0].better_fit;
}

// Names the rules in which what `simulate` played differs from what was asked.
void compare_simulated_rules(const Parameters& asked, Reading& reading) {
  if (reading.simulated.empty()) return;
  std::map<std::string, std::pair<std::string, std::string>> rules;
  for (const auto& [name, value] : reading.simulated) rules[name].first = value;
  for (const auto& [option, setting, given] : asked.entries()) {
    if (option->is_rule())
      rules[option->key()].second =
          option->type == Type::file ? rules[option->key()].first : to_text(setting);
  }
  for (const auto& [name, values] : rules) {
    const auto shown = [](const std::string& value) { return value.empty() ? "none" : value; };
    if (values.first != values.second)
      reading.notes.push_back(fmt::format("The simulation played {} = {}, and is tested against {}.", name,
                                          shown(values.first), shown(values.second)));
  }
}

// The first number of two significant digits, from the trials that there are, with which the shift is caught.
std::optional<std::uint64_t> trials_to_detect(double shift, Fit fit, double alpha) {
  for (std::uint64_t step = 1; step <= max_trials / 100; step *= 10) {
    const std::uint64_t given = fit.trials;
    for (std::uint64_t digits = std::max<std::uint64_t>(given / step + 1, step == 1 ? 1 : 10); digits < 100;
         ++digits) {
      fit.trials = digits * step;
      if (detectable_bias(fit, alpha) <= shift) return fit.trials;
    }
    fit.trials = given;
  }
  return std::nullopt;
}

void require_power(const Check& result, double shift) {
  const Verdict& weakest = *std::ranges::max_element(result.rows, {}, &Verdict::bias);
  if (weakest.bias <= shift) return;
  const Message cause = message(
      "{} trials{} are too few or too coarse to catch a shift of {}% nine times in ten", weakest.fit.trials,
      result.is_sweep() ? " of a set-up" : "", fmt::format("{:.6g}", shift * 100));
  if (!weakest.fit.reach && weakest.fit.cells.empty())
    throw InputError(cause, {"give results that can be tested"});
  if (weakest.fit.reach && weakest.fit.reach->blur >= shift)
    throw InputError(cause, {"give counts of every outcome, or figures with more digits"});
  const std::optional<std::uint64_t> enough = trials_to_detect(shift, weakest.fit, weakest.alpha);
  throw InputError(cause, {enough ? message("{} would do", *enough) : message("raise {detect}")});
}

}  // namespace

bool Check::consistent() const { return std::ranges::all_of(rows, &Verdict::consistent); }

double Check::p_value() const {
  double least = 1;
  for (const Verdict& row : rows) least = std::min(least, row.fit.p_value * static_cast<double>(rows.size()));
  return least;
}

std::uint64_t Check::trials() const {
  std::uint64_t all = 0;
  for (const Verdict& row : rows) all += row.fit.trials;
  return all;
}

Check check(const Job& job) {
  const CommandOptions& options = command_options();
  if (!job.command.has(options.data) && !job.command.has(options.observed))
    throw InputError(
        message("give the results to check: {data=FILE}, or {observed=NAME=VALUE} with {trials=N}"));
  const std::optional<Rational> shift = job.command.optional(options.detect);
  if (shift == 0) throw InputError(message("{detect} must be above 0, such as 1%"));
  // A mistake in the rules or in alpha is not the data's, though it would come to light there.
  const Parameters rules(job.game.options(), job.rules);
  job.alpha();

  Sweep sweep(job);
  Judged judged = read_and_judge(job, sweep);
  Check& result = judged.check;
  for (const Verdict& row : result.rows) job.warnings->add_all(row.setup.warnings);
  if (judged.is_cut_short) {
    job.warnings->add("the data hold an impossible result, and were not read to their end");
  } else if (!result.consistent()) {
    diagnose(judged, sweep, job);
  } else if (shift) {
    require_power(result, to_double(*shift));
  } else if (result.trials() < fewest_trials) {
    throw InputError(
        message("{} too few to pass; {} would do",
                counted(static_cast<long long>(result.trials()), "trial is", "trials are"), fewest_trials),
        {message("to pass them all the same, give {detect=100%}")});
  }
  if (job.command.has(options.data)) result.reading = std::move(judged.reading);
  compare_simulated_rules(result.rows[0].setup.parameters, result.reading);
  return std::move(result);
}

}  // namespace oddsmith::api
