#include "api/read/results/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {

void fail_as_no_outcome(std::string_view name, const Schema& schema) {
  throw InputError(message("{} is no outcome of this game; they are {}. Rename it with {map=THEIRS=OURS}",
                           cited(name), fmt::to_string(fmt::join(schema.outcomes, ", "))));
}

template <class Read>
auto RecordReader::read(std::size_t cell, Read reader) const {
  try {
    return reader(record_.cells[cell], record_.mark);
  } catch (InputError& error) {
    error.prepend(message("under {}, ", cited(names_[cell])));
    throw;
  }
}

RecordReader::RecordReader(const Record& record, const std::vector<std::string>& names,
                           const RowLayout& layout, const Schema& schema, const Renaming& renaming,
                           std::optional<std::uint64_t> trials)
    : record_(record), names_(names), layout_(layout), schema_(schema), renaming_(renaming), trials_(trials) {
  if (!trials_ && record.trials_around && needs_trials()) trials_ = record.trials_around;
  if (!layout.trials) return;
  trials_ = read(*layout.trials, read_count);
  if (trials_ == 0U) throw InputError("the number of trials is 0");
  if (trials && trials != trials_)
    throw InputError(message("the data say {} trials, but {trials} says {}", *trials_, *trials));
}

bool RecordReader::needs_trials() const {
  const auto is_rate = [&](const RowLayout::Place& place) {
    return !whole_measure(record_.cells[place.cell], record_.mark);
  };
  return layout_.rate || layout_.count || layout_.amounts.size() == 1 ||
         std::ranges::any_of(layout_.amounts, is_rate) || (layout_.amounts.empty() && !layout_.means.empty());
}

bool RecordReader::has_histograms() const {
  return std::ranges::any_of(
      record_.histograms, [&](const auto& histogram) { return column_named(histogram.first).has_value(); });
}

bool RecordReader::may_be_results() const {
  if (!layout_.means.empty() || has_histograms() || (record_.is_summary && !layout_.outcome)) return false;
  return layout_.outcome || layout_.payoff || !layout_.measures.empty();
}

bool RecordReader::may_be_batch() const {
  const bool has_amount = layout_.count || layout_.rate;
  if (has_outcome_columns() || !layout_.means.empty() || has_histograms()) {
    if (has_amount)
      throw InputError("give either a column an outcome, or a `count` or `rate` column, not both");
    return true;
  }
  // Measures alone may be the means of the trials stated.
  return !layout_.outcome && (record_.is_summary || (!has_amount && trials_ > 1U));
}

// Zeros and ones that cannot be all the counts of a run.
bool RecordReader::looks_like_one_trial(const Batch& batch) const {
  if (batch.trials || record_.is_summary || has_histograms() || !batch.has_only_flags()) return false;
  const auto is_zero = [](const auto& entry) { return entry.second.count == 0; };
  return batch.outcomes.size() < schema_.outcomes.size() &&
         (batch.outcomes.size() == 1 || std::ranges::all_of(batch.outcomes, is_zero));
}

void RecordReader::read_into(ResultRow& row) const {
  row.columns.clear();
  row.values.clear();
  if (layout_.outcome) {
    row.columns.push_back(outcome_column);
    const std::string_view value = renaming_.ours(record_.cells[*layout_.outcome]);
    const std::optional<std::size_t> outcome = find_outcome(value, schema_);
    if (!outcome) fail_as_no_outcome(value, schema_);
    row.values.push_back(static_cast<std::int64_t>(*outcome));
  }
  for (const auto& [cell, measure] : layout_.measures) {
    row.columns.push_back(measure);
    row.values.push_back(read(cell, read_measure));
  }
  row.payoff = layout_.payoff ? std::optional(read(*layout_.payoff, read_payoff)) : std::nullopt;
  row.amount.reset();
  if (layout_.count) {
    row.amount = layout_.count_may_be_rate ? read(*layout_.count, read_count_or_rate)
                                           : Amount{read(*layout_.count, read_count)};
  } else if (layout_.rate) {
    row.amount = read(*layout_.rate, read_rate);
  }
  row.trials = trials_;
  row.leaves_nothing_out = false;
  row.line = record_.line;
}

Batch RecordReader::as_batch() const {
  Batch batch{.trials = trials_, .line = record_.line};
  for (const auto& [cell, outcome] : layout_.amounts) {
    const std::optional<bool> happened = read_truth(record_.cells[cell]);
    batch.outcomes[outcome] = happened ? Amount{*happened ? 1U : 0U} : read(cell, read_count_or_rate);
    if (happened) batch.trials = 1;
    // Where no trials are stated, 0.0 can only be a count.
    if (!trials_ && batch.outcomes[outcome].rate && whole_measure(record_.cells[cell], record_.mark) == 0)
      batch.outcomes[outcome] = {};
  }
  batch.trials_are_guessed = looks_like_one_trial(batch);
  if (batch.trials_are_guessed) batch.trials = 1;
  // The whole numbers of a single trial are not rounded.
  const auto read_value = batch.trials == 1U ? read_single : read_mean;
  for (const auto& [cell, measure] : layout_.measures) batch.means[measure] = read(cell, read_value);
  for (const auto& [cell, column] : layout_.means) batch.means[column] = read(cell, read_mean);
  if (layout_.payoff)
    batch.means[payoff_column] = read(*layout_.payoff, batch.trials == 1U ? read_payoff : read_mean);
  for (const auto& [name, counts] : record_.histograms) {
    if (const std::optional<Column> column = column_named(name)) add_histogram(*column, counts, batch);
  }
  return batch;
}

std::optional<Column> RecordReader::column_named(std::string_view name) const {
  return api::column_named(renaming_.ours(name), schema_);
}

void RecordReader::add_histogram(Column column, const Record::Counts& counts, Batch& batch) const {
  RealRange payoffs;
  long double trials = 0;
  for (const auto& [value, text] : counts) {
    const std::uint64_t count = read_count(text, record_.mark);
    if (column == payoff_column) {
      const RealRange payoff = read_payoff(value, record_.mark);
      payoffs += {payoff.least * count, payoff.most * count};
      trials += count;
    } else {
      batch.histograms[column][read_measure(value, record_.mark)] += count;
    }
  }
  if (trials > 0) batch.means[payoff_column] = {payoffs.least / trials, payoffs.most / trials};
}

}  // namespace oddsmith::api
