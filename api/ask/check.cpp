#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/ask/diagnosis.hpp"
#include "api/ask/job.hpp"
#include "api/read/rereading.hpp"
#include "api/read/results/collect.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

// Of a sweep's failed rows, this many get a diagnosis of their own.
constexpr std::size_t rows_diagnosed = 25;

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
class Examination {
 public:
  explicit Examination(const Job& job, const OtherReading& changes = {})
      : job_(job),
        data_(job.command.optional(command_options().data)),
        columns_(changes.columns),
        sweep_(job),
        collector_(sweep_.subject(), renaming(job, changes.map),
                   job.command.optional(command_options().trials)) {
    if (columns_.empty() && job.command.has(command_options().columns))
      columns_ = split(job.command[command_options().columns], ',');
  }

  const Collector& collector() const { return collector_; }

  void collect_observed() { api::collect_observed(job_.command[command_options().observed], collector_); }

  void collect(Source::Reader reader) {
    TextFile file(data_->label(), std::move(reader), job_.query.monitor());
    collect_file(file, collector_, columns_);
  }

  Check judge() {
    Check result{.axes = sweep_.axes(), .alpha = job_.alpha()};
    const std::vector<std::size_t> numbers = collector_.set_ups();
    for (const std::size_t number : numbers) {
      if (std::optional<Sample> sample = take_sample(number))
        samples_.emplace_back(number, std::move(*sample));
    }
    for (const auto& [number, sample] : samples_) {
      const Setup& setup = sweep_[number].setup;
      Fit fit = test_fit(sample, setup.solve(query_to_test(sample, setup.schema, job_.query)).answer);
      Verdict& row = result.rows.emplace_back(
          Verdict{setup, std::move(fit), result.alpha / static_cast<double>(numbers.size())});
      row.inferred = inferred_outcomes(row.fit, sample, setup.schema, collector_.has_rates(number));
    }
    const auto is_impossible = [](const Verdict& row) { return row.fit.impossible.has_value(); };
    if (collector_.is_full() && std::ranges::none_of(result.rows, is_impossible)) {
      throw LimitError(
          message("the data are past the limit of {} different results in a set-up, or {} in all",
                  max_distinct_results, max_results_in_all),
          {"check fewer columns or set-ups at a time"});
    }
    return result;
  }

  void diagnose(Check& result) const {
    std::vector<Evidence> evidence;  // the failed first
    std::size_t failed = 0;
    for (std::size_t i = 0; i < result.rows.size(); ++i) {
      Verdict& row = result.rows[i];
      evidence.push_back({&sweep_[samples_[i].first], &samples_[i].second, row.fit.payoff_only});
      if (row.consistent()) continue;
      if (failed < rows_diagnosed) row.better_fit = better_fits(job_, {&evidence[i], 1}, row.alpha);
      std::swap(evidence[failed++], evidence[i]);
    }
    result.better_fit =
        evidence.size() > 1 ? better_fits(job_, evidence, result.alpha) : result.rows[0].better_fit;
  }

 private:
  static Renaming renaming(const Job& job, std::vector<std::string> pairs) {
    std::ranges::copy(job.command[command_options().map], std::back_inserter(pairs));
    return Renaming(pairs);
  }

  // Nothing for a set-up that the limit on results cut short.
  std::optional<Sample> take_sample(std::size_t number) {
    try {
      return collector_.take_sample(number);
    } catch (InputError& error) {
      if (collector_.is_full()) return std::nullopt;
      error.prepend(data_ ? data_->label() + ": " : message("{observed}: "));
      if (collector_.is_sweep()) error.append(", for " + sweep_[number].setup.title);
      throw;
    }
  }

  const Job& job_;
  std::optional<Source> data_;
  std::vector<std::string> columns_;
  Sweep sweep_;
  Collector collector_;
  std::vector<std::pair<std::size_t, Sample>> samples_;  // each with the number of its set-up
};

void collect_data(const Job& job, Rereading& data, Examination& examination) {
  const Collector& collector = examination.collector();
  const auto say_what_was_read = [&] {
    job.warnings->add_all(collector.notes());
    for (const std::string& name : collector.leftovers().skipped()) job.warnings->add("skipped " + name);
  };
  try {
    examination.collect(data.open_first([&] { return collector.may_be_misread(); }));
  } catch (const InputError&) {
    say_what_was_read();  // which is often the cause
    throw;
  }
  say_what_was_read();
}

Message map_options(const std::vector<std::string>& pairs) {
  Message text;
  for (const std::string& pair : pairs) text += message(text.empty() ? "{map=}" : " {map=}", cited(pair));
  return text;
}

[[noreturn]] void refuse_to_choose(const Message& cause, const OtherReading& reading) {
  const Message other = reading.columns.empty()
                            ? map_options(reading.map)
                            : message("{columns=}", cited(fmt::to_string(fmt::join(reading.columns, ","))));
  throw InputError(cause, {message("choose the first with {}", map_options(reading.confirming)),
                           message("the second with {}", other)});
}

bool passes_when_read(const Job& job, const OtherReading& reading, Source::Reader reader) {
  try {
    Examination examination(job, reading);
    examination.collect(std::move(reader));
    return examination.judge().consistent();
  } catch (const Error&) {
    return false;
  }
}

// Data fail only if they fail under every plausible reading.
void question_the_failure(const Job& job, const Rereading& data, const Collector& collector,
                          const Check& result) {
  // A sweep gives each set-up equally many trials. A result that is named like a rule does not.
  const bool is_even = std::ranges::all_of(
      result.rows, [&](const Verdict& row) { return row.fit.trials == result.rows[0].fit.trials; });
  for (const OtherReading& reading : collector.other_readings(!is_even)) {
    Source::Reader reader;
    try {
      reader = data.open_again();
    } catch (const InputError&) {
      refuse_to_choose(message("the data fail if {}, and cannot be read again to see whether they pass if {}",
                               reading.taken, reading.other),
                       reading);
    }
    if (passes_when_read(job, reading, std::move(reader)))
      refuse_to_choose(message("the data fail if {}, and pass if {}", reading.taken, reading.other), reading);
  }
  for (const std::string& name : collector.optional_rules())
    job.warnings->add(
        message("{} was read as a rule; if it is none, skip it with {map=}", cited(name), cited(name + '=')));
}

// A histogram that was taken for a few trials would pass, whatever its counts.
void question_the_pass(const Collector& collector) {
  const std::optional<std::string> name = collector.leftovers().likely_counts();
  if (!name) return;
  if (name->empty()) {
    throw InputError(
        "no result comes twice, so a column with no name may hold their counts",
        {message("name the columns in order with {columns=NAME,...}, and that one `count` if it does")});
  }
  throw InputError(message("no result comes twice, so {} may hold their counts", cited(*name)),
                   {message("say so with {map=}", cited(*name + "=count")),
                    message("skip it with {map=}", cited(*name + '='))});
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

Check check(const Job& job) {
  const CommandOptions& options = command_options();
  if (!job.command.has(options.data) && !job.command.has(options.observed))
    throw InputError(
        message("give the results to check: {data=FILE}, or {observed=NAME=VALUE} with {trials=N}"));
  const std::optional<Rational> shift = job.command.optional(options.detect);
  if (shift && (*shift == 0 || *shift == 1))
    throw InputError(message("{detect} must lie between 0 and 1, such as 1%"));
  // A mistake in the rules or in alpha is not the data's, though it would come to light there.
  const Parameters rules(job.game.options(), job.rules);
  job.alpha();

  Examination examination(job);
  std::optional<Rereading> data;
  if (job.command.has(options.data)) {
    collect_data(job, data.emplace(job.command[options.data]), examination);
  } else {
    examination.collect_observed();
  }
  const Collector& collector = examination.collector();
  Check result = examination.judge();
  for (const Verdict& row : result.rows) job.warnings->add_all(row.setup.warnings);
  if (collector.is_full()) {
    job.warnings->add("the data hold an impossible result, and were not read to their end");
  } else if (result.consistent()) {
    question_the_pass(collector);
    if (shift) require_power(result, to_double(*shift));
  } else {
    if (data) question_the_failure(job, *data, collector, result);
    examination.diagnose(result);
  }
  return result;
}

}  // namespace oddsmith::api
