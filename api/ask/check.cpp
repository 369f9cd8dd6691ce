#include <algorithm>

#include "api/ask/diagnosis.hpp"
#include "api/ask/job.hpp"
#include "api/read/results/collect.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

// Of a sweep's failed rows, this many get a diagnosis of their own.
constexpr std::size_t rows_diagnosed = 25;

class Checker {
 public:
  explicit Checker(const Job& job)
      : job_(job),
        alpha_(job.alpha()),
        data_(job.command.optional(command_options().data)),
        sweep_(job),
        collector_(sweep_.subject(), Renaming(job.command[command_options().map]),
                   job.command.optional(command_options().trials)) {}

  Check run() && {
    collect();
    Check result = judge();
    question_the_reading(result.consistent());
    for (const Verdict& row : result.rows) job_.warnings->add_all(row.setup.warnings);
    if (collector_.is_full())
      job_.warnings->add("the data hold an impossible result, and were not read to their end");
    return result;
  }

 private:
  void collect() {
    if (!data_) return collect_observed(job_.command[command_options().observed], collector_);
    const auto name_skipped = [&] {
      for (const std::string& name : collector_.leftovers().skipped()) job_.warnings->add("skipped " + name);
    };
    TextFile file(*data_, job_.query.monitor());
    try {
      collect_file(file, collector_);
    } catch (const InputError&) {
      name_skipped();  // which is often the cause
      throw;
    }
    name_skipped();
  }

  Sample take_sample(std::size_t number) {
    try {
      return collector_.take_sample(number);
    } catch (InputError& error) {
      error.prepend(data_ ? data_->label() + ": " : message("{observed}: "));
      if (collector_.is_sweep()) error.append(", for " + sweep_[number].setup.title);
      throw;
    }
  }

  Check judge() {
    const std::vector<std::size_t> numbers = collector_.set_ups();
    std::vector<Sample> samples;
    samples.reserve(numbers.size());
    for (const std::size_t number : numbers) samples.push_back(take_sample(number));

    Check result{.axes = sweep_.axes(), .alpha = alpha_};
    std::vector<Evidence> evidence;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const Sweep::Row& row = sweep_[numbers[i]];
      Fit fit = test_fit(samples[i],
                         row.setup.solve(query_to_test(samples[i], row.setup.schema, job_.query)).answer);
      evidence.push_back({&row, &samples[i], fit.payoff_only});
      result.rows.push_back({row.setup, std::move(fit), alpha_ / static_cast<double>(numbers.size())});
    }
    if (!collector_.is_full()) {
      diagnose(std::move(evidence), result);
    } else if (std::ranges::none_of(result.rows,
                                    [](const Verdict& row) { return row.fit.impossible.has_value(); })) {
      throw LimitError(message("the data are past the limit of {} different results", max_distinct_results),
                       {"check fewer columns or set-ups at a time"});
    }
    return result;
  }

  void diagnose(std::vector<Evidence> evidence, Check& result) const {
    std::size_t failed = 0;
    for (std::size_t i = 0; i < evidence.size(); ++i) {
      Verdict& row = result.rows[i];
      if (row.consistent()) continue;
      if (failed < rows_diagnosed) row.better_fit = better_fits(job_, {&evidence[i], 1}, row.alpha);
      std::swap(evidence[failed++], evidence[i]);
    }
    if (failed > 0)
      result.better_fit =
          evidence.size() > 1 ? better_fits(job_, evidence, alpha_) : result.rows[0].better_fit;
  }

  // A column that was misread can explain a failure, or void a pass.
  void question_the_reading(bool passed) const {
    if (!passed) {
      for (const std::string& name : collector_.optional_rules())
        job_.warnings->add(message("{} was read as a rule; if it is none, skip it with {map=}", cited(name),
                                   cited(name + '=')));
    } else if (const std::optional<std::string> name = collector_.leftovers().likely_counts()) {
      throw InputError(message("no result comes twice, so {} may hold their counts", cited(*name)),
                       {message("say so with {map=}", cited(*name + "=count")),
                        message("skip it with {map=}", cited(*name + '='))});
    }
  }

  const Job& job_;
  double alpha_;
  std::optional<Source> data_;
  Sweep sweep_;
  Collector collector_;
};

}  // namespace

bool Check::consistent() const { return std::ranges::all_of(rows, &Verdict::consistent); }

double Check::p_value() const {
  double least = 1;
  for (const Verdict& row : rows) least = std::min(least, row.fit.p_value * static_cast<double>(rows.size()));
  return least;
}

Check check(const Job& job) {
  if (!job.command.has(command_options().data) && !job.command.has(command_options().observed))
    throw InputError(
        message("give the results to check: {data=FILE}, or {observed=NAME=VALUE} with {trials=N}"));
  // A mistake in the rules is not the data's, though it would come to light there.
  const Parameters rules(job.game.options(), job.rules);
  return Checker(job).run();
}

}  // namespace oddsmith::api
