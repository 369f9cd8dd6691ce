#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/answer/commands.hpp"
#include "cli/check/commands.hpp"
#include "cli/check/sources.hpp"
#include "cli/check/verdict.hpp"
#include "cli/read/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

// Of a sweep's failed rows, this many get a diagnosis of their own.
constexpr std::size_t rows_diagnosed = 25;

void collect(const Invocation& invocation, Collector& collector, Console& console) {
  const auto name_skipped = [&] {
    for (const std::string& name : collector.leftovers().skipped()) console.warn("skipped " + name);
  };
  if (!invocation.observed.empty()) {
    collect_observed(invocation.observed, collector);
    return;
  }
  TextFile file = TextFile::open(invocation.data);
  try {
    collect_file(file, collector);
  } catch (const InputError&) {
    name_skipped();  // which is often the cause
    throw;
  }
  name_skipped();
}

Sample sample_from(Collector& collector, std::size_t number, const Sweep& sweep,
                   const Invocation& invocation) {
  try {
    return collector.take_sample(number);
  } catch (const InputError& error) {
    const std::string source = invocation.data.empty() ? "--observed" : TextFile::name_of(invocation.data);
    throw InputError(fmt::format("{}: {}{}", source, error.what(),
                                 collector.is_sweep() ? ", for " + sweep[number].setup.title : ""));
  }
}

void diagnose(const Invocation& invocation, std::vector<Evidence> evidence, SweepVerdict& result) {
  Invocation for_one_row = invocation;
  std::size_t failed = 0;
  for (std::size_t i = 0; i < evidence.size(); ++i) {
    Verdict& row = result.rows[i];
    if (row.consistent()) continue;
    for_one_row.alpha = row.alpha;
    if (failed < rows_diagnosed) row.better_fit = better_fits(for_one_row, {&evidence[i], 1});
    std::swap(evidence[failed++], evidence[i]);
  }
  if (failed > 0)
    result.better_fit = evidence.size() > 1 ? better_fits(invocation, evidence) : result.rows[0].better_fit;
}

SweepVerdict judge(const Invocation& invocation, const Sweep& sweep, Collector& collector) {
  const std::vector<std::size_t> numbers = collector.set_ups();
  std::vector<Sample> samples;
  samples.reserve(numbers.size());
  for (const std::size_t number : numbers)
    samples.push_back(sample_from(collector, number, sweep, invocation));

  SweepVerdict result{.axes = sweep.axes(), .alpha = invocation.alpha};
  std::vector<Evidence> evidence;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Sweep::Row& row = sweep[numbers[i]];
    Fit fit = test_fit(samples[i],
                       row.setup.solve(query_to_test(samples[i], row.setup.schema, invocation.query)).answer);
    evidence.push_back({&row, &samples[i], fit.payoff_only});
    result.rows.emplace_back(row.setup, std::move(fit),
                             invocation.alpha / static_cast<double>(numbers.size()));
  }
  if (!collector.is_full()) {
    diagnose(invocation, std::move(evidence), result);
  } else if (std::ranges::none_of(result.rows,
                                  [](const Verdict& row) { return row.fit.impossible.has_value(); })) {
    throw LimitError(fmt::format(
        "the data are past the limit of {} different results; check fewer columns or set-ups at a time",
        max_distinct_results));
  }
  return result;
}

// A column that was misread can explain a failure, or void a pass.
void question_the_reading(const Collector& collector, bool passed, Console& console) {
  if (!passed) {
    for (const std::string& name : collector.optional_rules())
      console.warn(fmt::format("{} was read as a rule; if it is none, skip it with --map {}", cited(name),
                               cited(name + '=')));
  } else if (const std::optional<std::string> name = collector.leftovers().likely_counts()) {
    throw InputError(fmt::format(
        "no result comes twice, so {} may hold their counts; say so with --map {}, or skip it with --map {}",
        cited(*name), cited(*name + "=count"), cited(*name + '=')));
  }
}

template <class Result>
void show(const Result& result, Console& console, const std::function<void(JsonWriter&)>& begin_json) {
  if (console.wants_plot()) console.plot(chart_of(result));
  if (console.format() == Format::json) {
    JsonWriter json(console.out());
    begin_json(json);
    write_members(json, result);
    json.end();
  } else if (console.format() == Format::text) {
    write_text(console, result);
  } else {
    write_grid(console, result);
  }
}

}  // namespace

ExitCode run_check(const Invocation& invocation, Console& console) {
  if (invocation.data.empty() && invocation.observed.empty()) {
    throw InputError("give the results to check: --data FILE, or --observed NAME=VALUE with --trials N");
  }
  if (invocation.data == "-" && std::ranges::count(invocation.rules, "-", &Given::value_type::second) > 0) {
    throw InputError("the game and --data cannot both be standard input; put one in a file");
  }
  // A mistake in the rules is not the file's, though it would come to light there.
  const Parameters typed(invocation.game.options, invocation.rules);
  Sweep sweep(invocation);
  Collector collector(sweep.subject(), Renaming(invocation.map), invocation.trials);
  collect(invocation, collector, console);
  const SweepVerdict result = judge(invocation, sweep, collector);
  question_the_reading(collector, result.consistent(), console);

  std::set<std::string> warnings;
  for (const Verdict& row : result.rows)
    warnings.insert(row.setup->warnings.begin(), row.setup->warnings.end());
  for (const std::string& warning : warnings) console.warn(warning);
  if (collector.is_full()) console.warn("the data hold an impossible result, and were not read to their end");

  const Verdict& first = result.rows.front();
  if (collector.is_sweep()) {
    show(result, console, [&](JsonWriter& json) { json.begin_document(invocation.game.name); });
  } else {
    show(first, console, [&](JsonWriter& json) {
      json.begin_document(invocation.game.name).parameters(first.setup->parameters);
    });
  }
  return result.consistent() ? exit_done : exit_inconsistent;
}

ExitCode run_cross_check(const Invocation& invocation, Console& console) {
  const Setup setup = set_up_answer(invocation, console);
  Query query = invocation.query;
  query.law = true;
  Report report = setup.solve(query);
  const TrialPlan plan{*invocation.trials, invocation.seed, query.monitor()};
  const Verdict verdict(setup, cross_check(setup.simulator(query), report.answer, plan, Play::as_solved),
                        invocation.alpha);
  const std::string headline =
      fmt::format("a simulation with seed {} is {}", plan.seed, headline_of(verdict));

  const auto as_json = [&](JsonWriter& json) {
    json.key("cross_check").begin_object().key("seed").integer(static_cast<std::int64_t>(plan.seed));
    write_members(json, verdict);
    json.end();
  };
  const auto as_text = [&](Console& text) {
    text.line();
    text.paragraph("Cross-check: " + headline);
    write_findings(text, verdict);
  };
  report.sections.push_back({as_json, as_text});
  show_answer(invocation, setup, report, console);
  const bool has_sections =
      console.format() == Format::json ||
      (console.format() == Format::text && !console.wanted().get && report.document.empty());
  if (!has_sections) console.warn("cross-check: " + headline);
  return verdict.consistent() ? exit_done : exit_inconsistent;
}

}  // namespace oddsmith::cli
