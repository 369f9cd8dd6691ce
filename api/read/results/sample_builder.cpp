#include "api/read/results/sample_builder.hpp"

#include <fmt/format.h>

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
  throw LimitError(fmt::format("the data are past the limit of {} trials; check a part of them", max_trials));
}

[[noreturn]] void fail_to_add_up(CountRange counted, std::uint64_t trials) {
  const bool too_many = counted.least > trials;
  const char* const bound = too_many ? "at least " : "at most ";
  throw InputError(fmt::format("the data add up to {}{} trials, but {} are stated",
                               counted.is_point() ? "" : bound, too_many ? counted.least : counted.most,
                               trials));
}

RealRange times(RealRange value, CountRange count) {
  return {value.least * (value.least < 0 ? count.most : count.least),
          value.most * (value.most < 0 ? count.least : count.most)};
}

// Where the trials are not stated, the counts give them.
std::uint64_t trials_of(const Batch& batch, std::size_t outcomes) {
  if (batch.trials) return *batch.trials;
  std::uint64_t trials = 0;
  for (const auto& [outcome, amount] : batch.outcomes) require_countable(trials += amount.among({}).least);
  if (batch.outcomes.size() >= std::min<std::size_t>(outcomes, 2)) return trials;
  if (batch.histograms.empty()) fail_for_missing_trials();
  trials = 0;
  for (const auto& [value, count] : batch.histograms.begin()->second) require_countable(trials += count);
  return trials;
}

}  // namespace

void fail_as_mixed() {
  throw InputError(
      "the rows of one set-up must all give the same things; check each kind in a file of its own");
}

void fail_for_missing_trials() {
  throw InputError("the number of trials is missing", {message("give {trials=N}"), "a `trials` column"});
}

bool Batch::has_only_flags() const {
  const auto is_flag = [](const auto& entry) { return !entry.second.rate && entry.second.count <= 1; };
  return !outcomes.empty() && std::ranges::all_of(outcomes, is_flag);
}

std::size_t Batch::outcome_of_one_trial(std::size_t outcome_count) const {
  std::vector<std::size_t> flagged;
  std::vector<std::size_t> missing;
  for (std::size_t outcome = 0; outcome < outcome_count; ++outcome) {
    const auto found = outcomes.find(outcome);
    if (found == outcomes.end()) {
      missing.push_back(outcome);
    } else if (found->second.among(1).most > 0) {
      flagged.push_back(outcome);
    }
  }
  const std::vector<std::size_t>& possible = flagged.empty() ? missing : flagged;
  if (possible.size() != 1 || !has_only_flags()) throw InputError("a trial must have exactly one outcome");
  return possible.front();
}

bool SampleBuilder::add(const ResultRow& row) {
  if (!rows_) {
    rows_ = Frequencies{.columns = row.columns};
    stated_trials_ = row.trials;
    rows_have_payoffs_ = row.payoff.has_value();
    // Trials that are left out would leave the mean payoff open.
    rows_must_add_up_ = !row.amount || row.payoff || row.leaves_nothing_out;
  }
  if (batch_trials_ > 0 || rows_->columns != row.columns || rows_have_payoffs_ != row.payoff.has_value())
    fail_as_mixed();
  if (stated_trials_ != row.trials) {
    throw InputError(
        "the number of trials differs from that on an earlier row of this set-up; "
        "if the column counts each row's trials, name it `count`");
  }
  const CountRange count = row.amount ? row.amount->among(row.trials) : CountRange{1, 1};
  require_countable((counted_ += count).least);
  if (row.payoff) note_payoff(row, count);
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
  sums_[payoff_column].total += times(*row.payoff, count);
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
  if (rows_) fail_as_mixed();
  const std::uint64_t trials = trials_of(batch, outcomes_);
  if (trials == 0 && batch.outcomes.size() == outcomes_) return;
  if (trials == 0) throw InputError("the counts add up to no trials");
  require_countable(batch_trials_ += trials);
  if (!batch.outcomes.empty()) add_outcomes(batch, trials);
  for (const auto& [column, mean] : batch.means) {
    sums_[column].total += times(mean, {trials, trials});
    sums_[column].trials += trials;
  }
  for (const auto& [measure, counts] : batch.histograms) {
    std::uint64_t counted = 0;
    for (const auto& [value, count] : counts) {
      histograms_[measure]
          .entries.try_emplace({value}, Frequencies::Entry{.line = batch.line})
          .first->second.count += {count, count};
      require_countable(counted += count);
    }
    if (counted != trials) fail_to_add_up({counted, counted}, trials);
    covered_[measure] += trials;
  }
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
  covered_[outcome_column] += trials;
}

Sample SampleBuilder::finish(bool complete) && {
  Sample sample;
  if (rows_) {
    finish_rows(sample, complete);
  } else {
    finish_batches(sample);
  }
  if (sample.trials == 0) throw InputError("the counts add up to no trials");
  for (const auto& [column, sum] : sums_)
    sample.means[column] = {sum.total.least / sample.trials, sum.total.most / sample.trials};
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
    throw InputError(
        fmt::format("line {} repeats a result, and the rows do not add up to {} trials, so they could be "
                    "parts of one run or several runs; list every result, or check one run at a time",
                    repeated_line_, sample.trials));
  }
  if (!rows_->columns.empty()) sample.histograms.push_back(*std::move(rows_));
}

void SampleBuilder::finish_batches(Sample& sample) {
  sample.trials = batch_trials_;
  for (const auto& [column, sum] : sums_) {
    if (sum.trials != batch_trials_) fail_as_mixed();
  }
  for (auto& [column, histogram] : histograms_) {
    if (covered_[column] != batch_trials_) fail_as_mixed();
    histogram.columns = {column};
    if (column == outcome_column) {
      for (auto& [key, entry] : histogram.entries) entry.count.most += open_[key[0]];
    }
    sample.histograms.insert(column == outcome_column ? sample.histograms.begin() : sample.histograms.end(),
                             std::move(histogram));
  }
}

}  // namespace oddsmith::api
