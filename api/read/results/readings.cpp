#include "api/read/results/readings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

// After this many rows of whole measures, one with decimals is a mistake, and not the mean of a run.
constexpr std::uint64_t most_undecided_records = 1000;

}  // namespace

void Readings::add(const RecordReader& record) {
  ++records_;
  by_outcome_ = by_outcome_ || record.has_outcome_columns();
  only_flags_ = only_flags_ && record.has_outcome_columns();
  const bool may_be_batch = record.may_be_batch();
  if (!record.may_be_results()) results_.reset();
  if (!may_be_batch || (results_ && !by_outcome_ && records_ > most_undecided_records)) batches_.reset();
  if (!results_ && !batches_) fail_as_mixed();
  try {
    if (results_) add_results(record);
  } catch (const InputError&) {
    if (!batches_) throw;
    results_.reset();
  }
  try {
    if (batches_) add_batch(record);
  } catch (const InputError&) {
    if (!results_) throw;
    batches_.reset();
  }
  has_rates_ = (results_ ? results_ : batches_)->has_rates();
}

void Readings::note(const Batch& batch) {
  only_flags_ = only_flags_ && batch.has_only_flags();
  guessed_trials_ = guessed_trials_ || batch.trials_are_guessed;
  std::uint64_t counted = 0;
  for (const auto& [outcome, amount] : batch.outcomes) counted += amount.count;
  if (counted == 0 && !batch.trials && empty_line_ == 0) empty_line_ = batch.line;
  if (records_ == 1) first_counted_ = counted;
  equally_long_ = equally_long_ && counted == first_counted_;
}

void Readings::add_batch(const RecordReader& record) {
  const Batch batch = record.as_batch();
  note(batch);
  batches_->add(batch);
}

void Readings::add_results(const RecordReader& record) {
  record.read_into(row_);
  if (record.has_outcome_columns()) {
    add_by_outcome(record.as_batch());
  } else {
    results_->add(row_);
  }
}

// Each outcome's count goes with the measures in row_.
void Readings::add_by_outcome(Batch batch) {
  note(batch);
  if (!batch.trials && batch.outcomes.size() < std::min<std::size_t>(outcomes_, 2)) fail_for_missing_trials();
  if (row_.payoff && !only_flags_) fail_as_mixed();
  if (batch.trials == 1U) {
    batch.outcomes = {{batch.outcome_of_one_trial(outcomes_), Amount{1}}};
    batch.trials.reset();
  }
  row_.columns.insert(row_.columns.begin(), outcome_column);
  row_.values.insert(row_.values.begin(), 0);
  row_.trials = batch.trials;
  row_.leaves_nothing_out = true;
  for (const auto& [outcome, amount] : batch.outcomes) {
    row_.values.front() = static_cast<std::int64_t>(outcome);
    row_.amount = amount;
    if (!results_->add(row_) && !only_flags_) fail_as_mixed();  // the rows are runs
  }
}

Sample Readings::finish(std::optional<std::uint64_t> trials, bool complete) && {
  if (only_flags_ && records_ > 1 && records_ == trials)
    throw InputError(
        message("{trials} counts the trials of each row; where a row is one trial, give {trials=1}"));
  if (guessed_trials_ && (records_ == 1 || !only_flags_)) fail_for_missing_trials();
  if (only_flags_ && records_ > 1 && empty_line_ > 0)
    throw InputError(fmt::format("the trial on line {} has no outcome", empty_line_));
  const bool are_runs = records_ == 1 || (by_outcome_ && equally_long_ && first_counted_ > 1);
  try {
    if (results_ && (!batches_ || !are_runs)) return std::move(*results_).finish(complete);
  } catch (const InputError&) {
    if (!batches_ || !by_outcome_) throw;
  }
  return std::move(batches_).value().finish(complete);
}

}  // namespace oddsmith::api
