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
  if (first == cells.end() || std::string_view("TtGgSsMmAa").find(first->front()) == std::string_view::npos)
    return false;
  const std::string key = name_key(*first);
  return key == "total" || key == "totals" || key == "grandtotal" || key == "sum" || key == "mean" ||
         key == "average";
}

std::string cited_together(const std::vector<std::string>& names) {
  return cited(fmt::to_string(fmt::join(names, ", ")));
}

std::string none_is_known(const std::vector<std::string>& names, const Schema& schema) {
  return fmt::format(
      "{} names no outcome and no measure. The names known are {}; rename others with --map THEIRS=OURS",
      cited_together(names), names_known(schema));
}

}  // namespace

Collector::Collector(Subject subject, Renaming renaming, std::optional<std::uint64_t> trials)
    : subject_(std::move(subject)), renaming_(std::move(renaming)), trials_(trials) {
  try {
    plain_schema_ = subject_.set_up_with({}).schema;
  } catch (const InputError& error) {
    // The data may bring the rule that is missing. If they do not, their first record says so.
    plain_error_ = error.what();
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
  if (!plain_schema_.outcomes.empty()) outcome_named(renaming_.ours(name), plain_schema_);
}

std::string Collector::complaint_about(const std::vector<std::string>& names) const {
  if (plain_error_.empty()) return none_is_known(names, plain_schema_);
  return fmt::format("{}. No column of {} is a rule; if one should be, use --map THEIRS=OURS", plain_error_,
                     cited_together(names));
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

void Collector::add(const Record& record) {
  if (!set_ups_.empty() && is_footer(record.cells) &&
      std::ranges::none_of(record.cells, [&](const std::string& cell) { return is_outcome(cell); })) {
    skip(fmt::format("the totals on line {}", record.line));
    return;
  }
  SetUp& set_up = set_up_of(record);
  const RecordReader reader(record, names_, layout_in(set_up, record), set_up.schema, renaming_, trials_);
  set_up.lone_record.reset();
  ++set_up.records;
  if (reader.is_batch()) {
    const Batch batch = reader.as_batch();
    const auto is_flag = [](const auto& entry) { return !entry.second.rate && entry.second.count <= 1; };
    set_up.only_flags =
        set_up.only_flags && !batch.outcomes.empty() && std::ranges::all_of(batch.outcomes, is_flag);
    set_up.builder.add(batch);
    for (const auto& [name, counts] : record.histograms) {
      if (!reader.column_named(name)) skip(cited(name));
    }
    return;
  }
  if (set_up.records == 1 && reader.may_be_means()) set_up.lone_record = reader.as_batch();
  set_up.only_flags = false;
  reader.read_into(row_);
  if (set_up.builder.add(row_)) ++distinct_;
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
  if (!layout.says_anything() && record.histograms.empty())
    throw InputError(none_is_known(names_, set_up.schema));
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
