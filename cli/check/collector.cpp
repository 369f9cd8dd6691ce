#include "cli/check/collector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/read/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

constexpr std::size_t most_skipped_names = 100;

// Under a column of numbers, a spreadsheet often has their total or their average.
bool is_footer(const std::vector<std::string>& cells) {
  const auto first = std::ranges::find_if(cells, [](const std::string& cell) { return !cell.empty(); });
  if (first == cells.end() || first->size() > 12) return false;
  const std::string key = name_key(*first);
  return key == "total" || key == "totals" || key == "grandtotal" || key == "sum" || key == "mean" ||
         key == "average";
}

[[noreturn]] void fail_as_meaningless(const std::vector<std::string>& names, const Schema& schema) {
  throw InputError(fmt::format(
      "{} names no outcome and no measure. The names known are {}; rename others with --map THEIRS=OURS",
      cited(fmt::format("{}", fmt::join(names, ", "))), names_known(schema)));
}

}  // namespace

Collector::Collector(Subject subject, Renaming renaming, std::optional<std::uint64_t> trials)
    : subject_(std::move(subject)), renaming_(std::move(renaming)), trials_(trials) {
  try {
    plain_schema_ = subject_.set_up_with({}).schema;
  } catch (const InputError&) {
    // The data may bring the rule that is missing. If they do not, their first record says so.
    plain_schema_ = {};
  }
}

bool Collector::knows(std::string_view name) const {
  const std::string ours(renaming_.ours(name));
  return find_name(ours, subject_.rule_names) || layout_of({ours}, plain_schema_).placed[0];
}

bool Collector::is_outcome(std::string_view name) const {
  return find_name(renaming_.ours(name), plain_schema_.outcomes).has_value();
}

void Collector::require_outcome(std::string_view name) const {
  if (!plain_schema_.outcomes.empty()) outcome_named(name, plain_schema_);
}

void Collector::fail_for_names(const std::vector<std::string>& names) const {
  fail_as_meaningless(names, subject_.set_up_with({}).schema);
}

void Collector::expect(const std::vector<std::string>& names) {
  if (names == names_) return;
  names_ = names;
  ours_.clear();
  rules_.clear();
  for (const std::string& name : names) {
    std::string& ours = ours_.emplace_back(renaming_.ours(name));
    const std::optional<std::size_t> rule = find_name(ours, subject_.rule_names);
    if (!rule || layout_of({ours}, plain_schema_).placed[0]) continue;
    if (std::ranges::count(rules_, *rule, &RowLayout::Place::of) > 0) {
      throw InputError(fmt::format("{} is given twice; keep one, or rename the other", cited(ours)));
    }
    rules_.push_back({ours_.size() - 1, *rule});
    ours.clear();
  }
  for (auto& [number, set_up] : set_ups_) set_up.layout.reset();
}

template <class Read>
auto Collector::read(const Record& record, std::size_t cell, Read reader) const {
  try {
    return reader(record.cells[cell], record.mark);
  } catch (const InputError& error) {
    throw InputError(fmt::format("under {}, {}", cited(names_[cell]), error.what()));
  }
}

void Collector::add(const Record& record) {
  if (!set_ups_.empty() && is_footer(record.cells) &&
      std::ranges::none_of(record.cells, [&](const std::string& cell) { return is_outcome(cell); })) {
    skip(fmt::format("the totals on line {}", record.line));
    return;
  }
  SetUp& set_up = set_up_of(record);
  const RowLayout& layout = layout_in(set_up, record);
  const std::optional<std::uint64_t> trials = trials_in(record, layout);
  const bool has_amount = layout.count || layout.rate;
  const bool is_wide = !layout.amounts.empty() || !layout.means.empty() || !record.histograms.empty();
  if (has_amount && is_wide)
    throw InputError("give either a column an outcome, or a `count` or `rate` column, not both");
  set_up.lone_record.reset();
  ++set_up.records;

  // Measures alone are one trial's, unless they cannot be: then they are the means of the trials stated.
  const bool may_be_means = !layout.outcome && !has_amount && trials > 1U;
  const auto is_fraction = [&](const RowLayout::Place& measure) {
    return !read(record, measure.cell, whole_measure);
  };
  if (is_wide || (record.is_summary && !layout.outcome) ||
      (may_be_means && std::ranges::any_of(layout.measures, is_fraction))) {
    const Batch batch = batch_of(record, set_up, trials);
    for (const auto& [outcome, amount] : batch.outcomes)
      set_up.only_flags &= !amount.rate && amount.count <= 1;
    set_up.only_flags &= !batch.outcomes.empty();
    set_up.builder.add(batch);
    return;
  }
  if (may_be_means && set_up.records == 1) set_up.lone_record = batch_of(record, set_up, trials);
  add_row(record, set_up, trials);
}

Collector::SetUp& Collector::set_up_of(const Record& record) {
  Subject::Rules rules;
  for (const RowLayout::Place& rule : rules_) {
    if (!record.cells[rule.cell].empty())
      rules.emplace_back(subject_.rule_names[rule.of], record.cells[rule.cell]);
  }
  if (const auto found = set_up_by_rules_.find(rules); found != set_up_by_rules_.end())
    return set_ups_.at(found->second);
  if (set_up_by_rules_.size() == max_set_ups) {
    throw LimitError(
        fmt::format("the sweep is past the limit of {} set-ups; check it in parts", max_set_ups));
  }
  is_sweep_ = is_sweep_ || !rules.empty();
  const auto [number, schema] = subject_.set_up_with(rules);
  set_up_by_rules_[rules] = number;
  return set_ups_.try_emplace(number, SetUp{schema, SampleBuilder(schema.outcomes.size())}).first->second;
}

const RowLayout& Collector::layout_in(SetUp& set_up, const Record& record) {
  if (set_up.layout) return *set_up.layout;
  const RowLayout& layout = set_up.layout.emplace(layout_of(ours_, set_up.schema));
  if (!layout.says_anything() && record.histograms.empty()) fail_as_meaningless(names_, set_up.schema);
  for (std::size_t cell = 0; cell < names_.size(); ++cell) {
    const bool is_rule = std::ranges::count(rules_, cell, &RowLayout::Place::cell) > 0;
    if (layout.placed[cell] || is_rule) {
      placed_.insert(cited(names_[cell]));
    } else if (record.is_summary || ours_[cell] != names_[cell]) {
      // The user asked for this very name.
      if (record.is_summary || !is_sweep_) {
        throw InputError(
            fmt::format("{} is not a rule, nor one of {}", cited(ours_[cell]), names_known(set_up.schema)));
      }
      skip(cited(names_[cell]));
    } else {
      skip(names_[cell].empty() ? fmt::format("column {}, which has no name", cell + 1)
                                : cited(names_[cell]));
    }
  }
  return layout;
}

std::optional<std::uint64_t> Collector::trials_in(const Record& record, const RowLayout& layout) const {
  if (!layout.trials) return trials_;
  const std::uint64_t trials = read(record, *layout.trials, read_count);
  if (trials == 0) throw InputError("the number of trials is 0");
  if (trials_.value_or(trials) != trials) {
    throw InputError(fmt::format("the data say {} trials, but --trials says {}", trials, *trials_));
  }
  return trials;
}

int Collector::outcome_named(std::string_view name, const Schema& schema) const {
  if (const auto outcome = find_name(renaming_.ours(name), schema.outcomes))
    return static_cast<int>(*outcome);
  throw InputError(fmt::format("{} is no outcome of this game; they are {}. Rename it with --map THEIRS=OURS",
                               cited(renaming_.ours(name)), fmt::join(schema.outcomes, ", ")));
}

void Collector::add_row(const Record& record, SetUp& set_up, std::optional<std::uint64_t> trials) {
  const RowLayout& layout = *set_up.layout;
  row_.columns.clear();
  row_.values.clear();
  if (layout.outcome) {
    row_.columns.push_back(outcome_column);
    row_.values.push_back(outcome_named(record.cells[*layout.outcome], set_up.schema));
  }
  for (const RowLayout::Place& measure : layout.measures) {
    row_.columns.push_back(measure.of);
    row_.values.push_back(read(record, measure.cell, read_measure));
  }
  row_.payoff = layout.payoff ? std::optional(read(record, *layout.payoff, read_payoff)) : std::nullopt;
  row_.amount.reset();
  if (layout.count) {
    row_.amount = Amount{read(record, *layout.count, read_count)};
  } else if (layout.rate) {
    row_.amount = read(record, *layout.rate, read_rate);
  }
  row_.trials = trials;
  row_.line = record.line;
  set_up.only_flags = false;
  if (set_up.builder.add(row_)) ++distinct_;
}

Batch Collector::batch_of(const Record& record, const SetUp& set_up, std::optional<std::uint64_t> trials) {
  const RowLayout& layout = *set_up.layout;
  Batch batch{.trials = trials, .line = record.line};
  for (const auto& [cell, outcome] : layout.amounts) {
    const std::optional<bool> happened = read_truth(record.cells[cell]);
    batch.outcomes[outcome] = happened ? Amount{*happened ? 1U : 0U} : read(record, cell, read_count_or_rate);
    if (happened) batch.trials = 1;
  }
  // The measures of one trial are exact.
  const bool is_one_trial = batch.trials == 1U && !record.is_summary;
  for (const auto& [cell, measure] : layout.measures)
    batch.means[measure] = read(record, cell, is_one_trial ? read_payoff : read_mean);
  for (const auto& [cell, column] : layout.means) batch.means[column] = read(record, cell, read_mean);
  if (layout.payoff)
    batch.means[payoff_column] = read(record, *layout.payoff, is_one_trial ? read_payoff : read_mean);
  add_histograms(record, set_up.schema, batch);
  return batch;
}

void Collector::add_histograms(const Record& record, const Schema& schema, Batch& batch) {
  for (const auto& [name, counts] : record.histograms) {
    const std::string_view ours = renaming_.ours(name);
    if (const auto measure = find_name(ours, schema.measures)) {
      for (const auto& [value, count] : counts)
        batch.histograms[*measure][read_measure(value, record.mark)] += read_count(count, record.mark);
    } else if (name_key(ours) == "payoff" && schema.has_payoff) {
      RealRange sum;
      long double trials = 0;
      for (const auto& [value, text] : counts) {
        const RealRange payoff = read_payoff(value, record.mark);
        const auto count = static_cast<long double>(read_count(text, record.mark));
        sum += {payoff.least * count, payoff.most * count};
        trials += count;
      }
      if (trials > 0) batch.means[payoff_column] = {sum.least / trials, sum.most / trials};
    } else {
      skip(cited(name));
    }
  }
}

void Collector::skip(const std::string& name) {
  if (unplaced_.size() < most_skipped_names && std::ranges::count(unplaced_, name) == 0)
    unplaced_.push_back(name);
}

std::vector<std::string> Collector::skipped() const {
  std::vector<std::string> names = unplaced_;
  // What one set-up of a sweep lacks, another may have.
  std::erase_if(names, [&](const std::string& name) { return placed_.contains(name); });
  return names;
}

std::vector<std::size_t> Collector::set_ups() const {
  std::vector<std::size_t> numbers;
  numbers.reserve(set_ups_.size());
  for (const auto& [number, set_up] : set_ups_) numbers.push_back(number);
  return numbers;
}

Sample Collector::take_sample(std::size_t number) {
  SetUp& set_up = set_ups_.at(number);
  if (set_up.only_flags && set_up.records > 1 && set_up.records == trials_) {
    throw InputError("--trials counts the trials of each row; where a row is one trial, give --trials 1");
  }
  if (set_up.lone_record) {
    set_up.builder = SampleBuilder(set_up.schema.outcomes.size());
    set_up.builder.add(*set_up.lone_record);
  }
  return std::move(set_up.builder).finish(!is_full());
}

}  // namespace oddsmith::cli
