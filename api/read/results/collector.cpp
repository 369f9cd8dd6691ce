#include "api/read/results/collector.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/text/suggest.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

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

Message none_is_known(const std::vector<std::string>& names, const Schema& schema) {
  return message(
      "{} names no outcome and no measure. The names known are {}; rename others with {map=THEIRS=OURS}",
      cited_together(names), fmt::to_string(fmt::join(names_known(schema), ", ")));
}

Message is_not_known(const std::string& name, const Schema& schema) {
  const std::vector<std::string> known = names_known(schema);
  const std::string hint =
      name.find('=') == std::string::npos ? did_you_mean(name, known) : "; separate the pairs with spaces";
  return fmt::format("{} names no outcome and no measure{}", cited(name),
                     hint.empty() ? fmt::format(". The names known are {}", fmt::join(known, ", ")) : hint);
}

}  // namespace

Collector::Collector(Subject subject, Renaming renaming, std::optional<std::uint64_t> trials)
    : subject_(std::move(subject)), renaming_(std::move(renaming)), trials_(trials) {
  try {
    plain_schema_ = subject_.set_up_with({}).schema;
  } catch (const InputError& error) {
    if (subject_.rule_names.empty()) throw;
    // The data may bring the rule that is missing. If they do not, their first record says so.
    plain_error_ = error.whole();
  }
}

bool Collector::knows(std::string_view name) const {
  const std::string ours(renaming_.ours(name));
  return find_name(ours, subject_.rule_names) || layout_of({ours}, plain_schema_).placed[0];
}

bool Collector::is_outcome(std::string_view name) const {
  return find_name(renaming_.ours(name), plain_schema_.outcomes).has_value();
}

bool Collector::is_measure(std::string_view name) const {
  const RowLayout layout = layout_of({std::string(renaming_.ours(name))}, plain_schema_);
  return layout.payoff || !layout.measures.empty();
}

bool Collector::is_trials(std::string_view name) const {
  return layout_of({std::string(renaming_.ours(name))}, plain_schema_).trials.has_value();
}

bool Collector::is_needed_rule(std::string_view name) const {
  return !plain_error_.empty() && find_name(renaming_.ours(name), subject_.rule_names);
}

void Collector::require_outcome(std::string_view name) const {
  if (!plain_schema_.outcomes.empty()) outcome_named(renaming_.ours(name), plain_schema_);
}

Message Collector::complaint_about(const std::vector<std::string>& names) const {
  if (plain_error_.empty()) return none_is_known(names, plain_schema_);
  return message("{}. No column of {} is a rule; if one should be, use {map=THEIRS=OURS}", plain_error_,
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
  for (auto& [number, group] : groups_) group.layout.reset();
}

void Collector::add(const Record& record) {
  if (!groups_.empty() && is_footer(record.cells) &&
      std::ranges::none_of(record.cells, [&](const std::string& cell) { return is_outcome(cell); })) {
    skip(fmt::format("the totals on line {}", record.line));
    return;
  }
  Group& group = group_of(record);
  const RowLayout& layout = layout_in(group, record);
  const RecordReader reader(record, names_, layout, group.schema, renaming_, trials_);
  for (const auto& [name, counts] : record.histograms) {
    if (!reader.column_named(name)) skip(cited(name));
  }
  refuse_unknown_outcomes(group, layout, record);
  const std::size_t before = group.readings.distinct_results();
  group.readings.add(reader);
  const std::size_t added = group.readings.distinct_results() - before;
  distinct_ += added;

  if (!leftovers_.may_hide_counts()) return;
  if (added == 0 || !reader.is_one_trial()) leftovers_.rule_out_counts();
  for (const std::size_t cell : group.unplaced)
    leftovers_.note_cell(names_[cell], record.cells[cell], record.mark);
}

// Where the counts give the number of trials, one that is skipped would falsify it.
void Collector::refuse_unknown_outcomes(const Group& group, const RowLayout& layout,
                                        const Record& record) const {
  if (trials_ || layout.trials || layout.amounts.size() < 2 ||
      layout.amounts.size() == group.schema.outcomes.size())
    return;
  for (const std::size_t cell : group.unplaced) {
    if (sounds_like_an_outcome(names_[cell]) && parse_whole(record.cells[cell], record.mark) > 0)
      outcome_named(names_[cell], group.schema);
  }
}

Collector::Group& Collector::group_of(const Record& record) {
  Subject::Rules rules;
  for (const RowLayout::Place& rule : rules_) {
    if (!record.cells[rule.cell].empty())
      rules.emplace_back(subject_.rule_names[rule.of], record.cells[rule.cell]);
  }
  if (const auto found = group_by_rules_.find(rules); found != group_by_rules_.end())
    return groups_.at(found->second);
  if (group_by_rules_.size() == max_set_ups) {
    throw LimitError(
        fmt::format("the sweep is past the limit of {} set-ups; check it in parts", max_set_ups));
  }
  is_sweep_ = is_sweep_ || !rules.empty();
  const auto [number, schema] = subject_.set_up_with(rules);
  group_by_rules_[rules] = number;
  return groups_.try_emplace(number, Group{schema, Readings(schema.outcomes.size())}).first->second;
}

const RowLayout& Collector::layout_in(Group& group, const Record& record) {
  if (group.layout) return *group.layout;
  const RowLayout& layout = group.layout.emplace(layout_of(ours_, group.schema));
  const auto is_known = [&](const auto& histogram) {
    return column_named(renaming_.ours(histogram.first), group.schema).has_value();
  };
  if (!layout.says_anything() && std::ranges::none_of(record.histograms, is_known)) {
    std::vector<std::string> names = names_;
    for (const auto& [name, counts] : record.histograms) names.push_back(name);
    throw InputError(record.is_summary && names.size() == 1 ? is_not_known(names[0], group.schema)
                                                            : none_is_known(names, group.schema));
  }
  group.unplaced.clear();
  for (std::size_t cell = 0; cell < names_.size(); ++cell) {
    const std::string& name = names_[cell];
    // An empty name of ours is a rule's, or was asked to be skipped.
    if (layout.placed[cell] || (ours_[cell].empty() && !name.empty())) {
      leftovers_.place(cited(name));
      continue;
    }
    // The user asked for this very name.
    if (record.is_summary || (ours_[cell] != name && !is_sweep_))
      throw InputError(is_not_known(ours_[cell], group.schema));
    group.unplaced.push_back(cell);
    skip(name.empty() ? fmt::format("column {}, which has no name", cell + 1) : cited(name));
  }
  return layout;
}

std::vector<std::string> Collector::optional_rules() const {
  std::vector<std::string> names;
  if (!plain_error_.empty()) return names;
  for (const RowLayout::Place& rule : rules_) names.push_back(names_[rule.cell]);
  return names;
}

std::vector<std::size_t> Collector::set_ups() const {
  std::vector<std::size_t> numbers;
  numbers.reserve(groups_.size());
  for (const auto& [number, group] : groups_) numbers.push_back(number);
  return numbers;
}

Sample Collector::take_sample(std::size_t number) {
  return std::move(groups_.at(number).readings).finish(trials_, !is_full());
}

}  // namespace oddsmith::api
