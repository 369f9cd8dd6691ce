#include "api/read/results/sample_builder.hpp"

#include <algorithm>
#include <utility>

#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t most_payoffs_kept = 64;

// A count of 0 says something only where the rows leave out some of the trials stated.
constexpr std::size_t most_zeros_kept = 1000;
constexpr std::size_t most_idle_zeros_kept = 32;

void require_countable(std::uint64_t trials) {
  if (trials <= max_trials) return;
  throw LimitError(message("the data are past the limit of {} trials; check a part of them", max_trials));
}

[[noreturn]] void fail_to_add_up(CountRange counted, std::uint64_t trials) {
  const bool too_many = counted.least > trials;
  const char* const bound = too_many ? "at least " : "at most ";
  throw InputError(message("the data add up to {}{} trials, but {} are stated",
                           counted.is_point() ? "" : bound, too_many ? counted.least : counted.most, trials));
}

// Where the trials are not stated, the counts give them.
std::uint64_t trials_of(const Batch& batch, std::size_t outcomes) {
  if (batch.trials) return *batch.trials;
  std::uint64_t trials = 0;
  for (const auto& [outcome, amount] : batch.outcomes) require_countable(trials += amount.among({}).least);
  if (batch.outcomes.size() >= std::min<std::size_t>(outcomes, 2)) return trials;
  if (batch.histograms.empty())
    throw InputError("the number of trials is missing", {message("give {trials=N}"), "a `trials` column"});
  trials = 0;
  for (const auto& [value, count] : batch.histograms.begin()->second) require_countable(trials += count);
  return trials;
}

}  // namespace

RealRange times(RealRange value, CountRange count) {
  return {value.least * (value.least < 0 ? count.most : count.least),
          value.most * (value.most < 0 ? count.least : count.most)};
}

bool SampleBuilder::add(const ResultRow& row) {
  if (!rows_) {
    rows_ = Frequencies{.columns = row.columns};
    stated_trials_ = row.trials;
    // Trials that are left out would leave the mean payoff open.
    rows_must_add_up_ = !row.amount || row.payoff || !row.means.empty() || row.leaves_nothing_out;
  }
  if (stated_trials_ != row.trials)
    throw InputError("an earlier row of this set-up states another number of trials");
  const CountRange count = row.amount ? row.amount->among(row.trials) : CountRange{1, 1};
  require_countable((counted_ += count).least);
  if (row.payoff) note_payoff(row, count);
  for (const auto& [column, mean] : row.means) totals_[column] += times(mean, count);
  has_rates_ = has_rates_ || (row.amount && row.amount->rate);
  const std::size_t zeros = rows_->entries.size() - results_;
  if (count.most == 0 && zeros >= (row.trials ? most_zeros_kept : most_idle_zeros_kept)) return true;
  const auto [entry, is_new] = rows_->entries.try_emplace(row.values);
  if (entry->second.count.most == 0 && count.most > 0) ++results_;
  if (entry->second.count.least == 0) entry->second.line = row.line;
  entry->second.count += count;
  if (!is_new && repeated_line_ == 0) repeated_line_ = row.line;
  return is_new;
}

void SampleBuilder::note_payoff(const ResultRow& row, CountRange count) {
  totals_[payoff_column] += times(*row.payoff, count);
  if (count.least == 0) return;
  PayoffSeen seen{.payoff = *row.payoff, .line = row.line};
  if (!row.columns.empty() && row.columns[0] == outcome_column)
    seen.outcome = static_cast<int>(row.values[0]);
  const std::tuple key(seen.outcome, seen.payoff.least, seen.payoff.most);
  if (payoffs_.size() < most_payoffs_kept || payoffs_.contains(key)) {
    payoffs_.try_emplace(key, seen).first->second.count += count;
    return;
  }
  PayoffSeen& lowest = extremes_.try_emplace({seen.outcome, false}, seen).first->second;
  PayoffSeen& highest = extremes_.try_emplace({seen.outcome, true}, seen).first->second;
  if (seen.payoff.most < lowest.payoff.most) lowest = seen;
  if (seen.payoff.least > highest.payoff.least) highest = seen;
}

void SampleBuilder::add(const Batch& batch) {
  const std::uint64_t trials = trials_of(batch, outcomes_);
  if (batch.trials == 0U) throw InputError("the number of trials is 0");
  if (trials == 0) return;
  require_countable(batch_trials_ += trials);
  std::vector<Column> columns(batch.outcomes.empty() ? 0 : 1, outcome_column);
  if (!batch.outcomes.empty()) add_outcomes(batch, trials);
  std::map<Column, RealRange> totals = batch.totals;
  for (const auto& [column, mean] : batch.means) totals.try_emplace(column, times(mean, {trials, trials}));
  for (const auto& [column, total] : totals) totals_[columns.emplace_back(column)] += total;
  for (const auto& [measure, counts] : batch.histograms) {
    auto& entries = histograms_[measure].entries;
    std::uint64_t counted = 0;
    for (const auto& [value, count] : counts) {
      entries.try_emplace({value}, Frequencies::Entry{.line = batch.line}).first->second.count +=
          {count, count};
      require_countable(counted += count);
    }
    if (counted != trials) fail_to_add_up({counted, counted}, trials);
    columns.insert(columns.end(), 2, measure);  // twice, to differ from its mean
  }
  if (std::exchange(batch_columns_, columns).value_or(columns) != columns)
    throw InputError("the runs of one set-up must all give the same things; check each kind in its own file");
}

void SampleBuilder::add_outcomes(const Batch& batch, std::uint64_t trials) {
  CountRange counted;
  for (const auto& [outcome, amount] : batch.outcomes) {
    const CountRange count = amount.among(trials);
    has_rates_ = has_rates_ || amount.rate;
    Frequencies::Entry& entry = histograms_[outcome_column].entries[{static_cast<std::int64_t>(outcome)}];
    if (entry.count.least == 0) entry.line = batch.line;
    entry.count += count;
    require_countable((counted += count).least);
  }
  if (counted.least > trials || (counted.most < trials && batch.outcomes.size() == outcomes_))
    fail_to_add_up(counted, trials);
  for (std::size_t outcome = 0; outcome < outcomes_; ++outcome) {
    if (!batch.outcomes.contains(outcome)) open_[outcome] += trials - counted.least;
  }
}

Sample SampleBuilder::finish(bool complete) {
  Sample sample{.trials = batch_trials_};
  if (rows_) finish_rows(sample, complete);
  for (auto& [column, histogram] : histograms_) {
    histogram.columns = {column};
    for (auto& [result, entry] : histogram.entries)
      entry.count.most += column == outcome_column ? open_[result[0]] : 0;
    sample.histograms.insert(column == outcome_column ? sample.histograms.begin() : sample.histograms.end(),
                             std::move(histogram));
  }
  if (sample.trials == 0) throw InputError("the counts add up to no trials");
  for (const auto& [column, total] : totals_)
    sample.means[column] = {total.least / sample.trials, total.most / sample.trials};
  for (const auto& [which, seen] : payoffs_) sample.payoffs.push_back(seen);
  for (const auto& [which, seen] : extremes_) sample.payoffs.push_back(seen);
  std::stable_sort(sample.payoffs.begin(), sample.payoffs.end(),
                   [](const PayoffSeen& a, const PayoffSeen& b) { return a.line < b.line; });
  return sample;
}

void SampleBuilder::finish_rows(Sample& sample, bool complete) {
  sample.trials = stated_trials_.value_or(counted_.least);
  const bool lists_all = rows_->columns == std::vector{outcome_column} && rows_->entries.size() == outcomes_;
  const bool must_add_up = complete && (lists_all || rows_must_add_up_);
  if (counted_.least > sample.trials || (must_add_up && counted_.most < sample.trials))
    fail_to_add_up(counted_, sample.trials);
  if (complete && repeated_line_ > 0 && counted_.most < sample.trials) {
    throw InputError(message("line {} repeats a result, and the rows do not add up to {} trials",
                             repeated_line_, sample.trials),
                     {"list every result", "check one run at a time"});
  }
  if (!rows_->columns.empty()) sample.histograms.push_back(*std::move(rows_));
}

}  // namespace oddsmith::api
