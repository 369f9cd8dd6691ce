#include "api/read/results/collector.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/text/suggest.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

// Of the first records, this many are searched for outcomes in columns that are skipped.
constexpr std::uint64_t records_searched = 64;

// Under a column of numbers, a spreadsheet often has their total or their average.
bool is_footer(const std::vector<std::string>& cells) {
  const auto first = std::ranges::find_if(cells, [](const std::string& cell) { return !cell.empty(); });
  return first != cells.end() && is_total(*first);
}

std::string cited_together(const std::vector<std::string>& names) {
  return cited(fmt::to_string(fmt::join(names, ", ")));
}

Message none_is_known(const std::vector<std::string>& names, const Schema& schema) {
  return message(
      "{} names no outcome and no measure. The names known are {}; rename others with {map=THEIRS=OURS}, or "
      "name a table's columns with {columns=NAME,...}",
      cited_together(names), fmt::to_string(fmt::join(names_known(schema), ", ")));
}

Message is_not_known(const std::string& name, const Schema& schema) {
  const std::vector<std::string> known = names_known(schema);
  if (layout_of({name}, schema).placed[0])
    return cited(name) + " cannot stand beside a column of outcomes; give one or the other";
  const std::string hint =
      name.find('=') == std::string::npos ? did_you_mean(name, known) : "; separate the pairs with spaces";
  return fmt::format("{} names no outcome and no measure{}", cited(name),
                     hint.empty() ? fmt::format(". The names known are {}", fmt::join(known, ", ")) : hint);
}

// Of columns such as `winner` and `loser`, whose values all name outcomes.
std::size_t the_outcome_among(const std::vector<std::size_t>& cells, const std::vector<std::string>& names) {
  const auto by_name = std::ranges::find_if(cells, [&](std::size_t cell) {
    return key_of(names[cell]) == "winner" || key_of(names[cell]) == "result";
  });
  if (by_name != cells.end()) return *by_name;
  if (cells.size() == 1) return cells[0];
  throw InputError(message("both {} and {} name outcomes; say which is the outcome, as with {map=}",
                           cited(names[cells[0]]), cited(names[cells[1]]),
                           cited(names[cells[0]] + "=outcome")));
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

Role Collector::role_of(std::string_view name) const {
  const std::string ours(renaming_.ours(name));
  const RowLayout layout = layout_of({ours}, plain_schema_);
  if (layout.outcome) return Role::outcome_column;
  if (layout.count || layout.rate) return Role::amount;
  if (layout.trials) return Role::trials;
  if (layout.placed[0]) return layout.amounts.empty() ? Role::measure : Role::outcome;
  if (find_name(ours, subject_.rule_names)) return Role::rule;
  return names_an_amount(ours) ? Role::amount : Role::none;
}

bool Collector::is_outcome(std::string_view name) const {
  return find_name(renaming_.ours(name), plain_schema_.outcomes).has_value();
}

std::optional<std::string> Collector::outcome_meant(std::string_view value) const {
  const std::optional<std::size_t> outcome = find_outcome(renaming_.ours(value), plain_schema_);
  return outcome ? std::optional(plain_schema_.outcomes[*outcome]) : std::nullopt;
}

bool Collector::is_needed_rule(std::string_view name) const {
  return !plain_error_.empty() && find_name(renaming_.ours(name), subject_.rule_names);
}

void Collector::require_outcome(std::string_view name) const {
  if (!plain_schema_.outcomes.empty() && !is_outcome(name))
    fail_as_no_outcome(renaming_.ours(name), plain_schema_);
}

Message Collector::complaint_about(const std::vector<std::string>& names) const {
  if (plain_error_.empty()) return none_is_known(names, plain_schema_);
  return message("{}. No column of {} is a rule; if one should be, use {map=THEIRS=OURS}", plain_error_,
                 cited_together(names));
}

void Collector::expect(const std::vector<std::string>& names, bool are_given) {
  if (names == names_) return;
  names_are_given_ = are_given;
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
  if (records_++ == 0) free_rule_that_names_outcomes(record);
  Group& group = group_of(record);
  const RowLayout& layout = layout_in(group, record);
  // The name of a row of totals may also follow its number.
  if (layout.outcome > 0U && is_total(record.cells[*layout.outcome]) &&
      !is_outcome(record.cells[*layout.outcome])) {
    skip(fmt::format("the totals on line {}", record.line));
    return;
  }
  if (records_ <= records_searched) refuse_skipped_outcomes(group, layout, record);
  const RecordReader reader(record, names_, layout, group.schema, renaming_, trials_);
  for (const auto& [name, counts] : record.histograms) {
    if (!reader.column_named(name)) skip(cited(name));
  }
  refuse_unknown_outcomes(group, layout, record);
  const std::size_t before = group.readings.distinct_results();
  group.readings.add(reader);
  const std::size_t after = group.readings.distinct_results();
  distinct_ = distinct_ + after - before;
  is_full_ = after > max_distinct_results || distinct_ > max_results_in_all;

  if (!leftovers_.may_hide_counts()) return;
  if (after == before || !reader.is_one_trial() || names_are_given_) leftovers_.rule_out_counts();
  for (const std::size_t cell : group.unplaced)
    leftovers_.note_cell(names_[cell], record.cells[cell], record.mark,
                         layout.measures.empty() && !layout.payoff);
  leftovers_.note_measures(names_, record.cells, layout);
}

// Werewolf has a rule `win`, and a simulator may well have a column `win`.
void Collector::free_rule_that_names_outcomes(const Record& record) {
  const auto rule = std::ranges::find_if(rules_, [&](const RowLayout::Place& place) {
    return !looks_like_number(record.cells[place.cell]) && outcome_meant(record.cells[place.cell]);
  });
  if (rule == rules_.end() || names_are_given_) return;
  try {
    subject_.set_up_with({{subject_.rule_names[rule->of], record.cells[rule->cell]}});
  } catch (const InputError&) {
    ours_[rule->cell] = names_[rule->cell];
    rules_.erase(rule);
  }
}

// Our names, with those of the outcome and of the count added where the header lacks them.
std::vector<std::string> Collector::names_by_values(const Record& record, const Schema& schema) {
  std::vector<std::string> ours = ours_;
  const RowLayout layout = layout_of(ours, schema);
  if (names_are_given_ || record.is_summary || !layout.amounts.empty() || !layout.means.empty()) return ours;
  std::vector<std::size_t> outcomes;
  std::vector<std::size_t> amounts;
  for (std::size_t cell = 0; cell < ours.size(); ++cell) {
    if (layout.placed[cell] || ours[cell] != names_[cell]) continue;
    const std::string& value = record.cells[cell];
    if (!looks_like_number(value)) {
      if (find_outcome(renaming_.ours(value), schema)) outcomes.push_back(cell);
    } else if (names_an_amount(ours[cell]) || (ours[cell] == "0" && cell + 1 == ours.size())) {
      amounts.push_back(cell);
    }
  }
  // pandas leaves the counts of a column under that column's name.
  const bool holds_counts = layout.outcome && !outcomes.empty() &&
                            looks_like_number(record.cells[*layout.outcome]) &&
                            !find_outcome(renaming_.ours(record.cells[*layout.outcome]), schema);
  if (holds_counts) {
    ours[*layout.outcome].clear();
    amounts.insert(amounts.begin(), *layout.outcome);
  }
  if (!outcomes.empty() && (!layout.outcome || holds_counts))
    ours[the_outcome_among(outcomes, names_)] = "outcome";
  if (amounts.empty() || layout.count || layout.rate) return ours;
  const std::string& name = names_[amounts[0]];
  ours[amounts[0]] = key_of(name) == "proportion" ? "rate" : "count";
  if (!names_an_amount(name) && notes_.empty()) {
    notes_.push_back(message("{} is read as the count of each row; if it is none, skip it with {map=}",
                             cited(name), cited(name + '=')));
  }
  return ours;
}

// Where the first row's outcome is misspelt, its column is not recognised.
void Collector::refuse_skipped_outcomes(const Group& group, const RowLayout& layout,
                                        const Record& record) const {
  if (layout.outcome || !layout.amounts.empty() || !layout.means.empty() || names_are_given_) return;
  for (const std::size_t cell : group.unplaced) {
    const std::string& name = names_[cell];
    if (name.empty() || looks_like_number(record.cells[cell]) ||
        !find_outcome(record.cells[cell], group.schema))
      continue;
    throw InputError(message("{} names an outcome here, but not in its first row", cited(name)),
                     {message("make it the outcome with {map=}", cited(name + "=outcome")),
                      message("skip it with {map=}", cited(name + '='))});
  }
}

// Where the counts give the number of trials, one that is skipped would falsify it.
void Collector::refuse_unknown_outcomes(const Group& group, const RowLayout& layout,
                                        const Record& record) const {
  if (trials_ || layout.trials || layout.amounts.size() < 2 ||
      layout.amounts.size() == group.schema.outcomes.size())
    return;
  for (const std::size_t cell : group.unplaced) {
    if (sounds_like_an_outcome(names_[cell]) && parse_whole(record.cells[cell], record.mark) > 0)
      fail_as_no_outcome(names_[cell], group.schema);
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
  for (const RowLayout::Place& rule : rules_) {
    if (!names_are_given_ && !is_renamed(names_[rule.cell]) && parse_integer(record.cells[rule.cell]))
      whole_rules_.insert(names_[rule.cell]);
  }
  is_sweep_ = is_sweep_ || !rules.empty();
  const auto [number, schema] = subject_.set_up_with(rules);
  group_by_rules_[rules] = number;
  return groups_.try_emplace(number, Group{schema, Readings(schema.outcomes.size())}).first->second;
}

const RowLayout& Collector::layout_in(Group& group, const Record& record) {
  if (group.layout) return *group.layout;
  const std::vector<std::string> ours = names_by_values(record, group.schema);
  RowLayout& layout = group.layout.emplace(layout_of(ours, group.schema));
  layout.count_may_be_rate = layout.count && ours[*layout.count] != ours_[*layout.count];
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
    if (layout.placed[cell] || (ours_[cell].empty() && (!name.empty() || names_are_given_))) {
      leftovers_.place(cited(name));
      continue;
    }
    // The user asked for this very name.
    if (record.is_summary || ((ours_[cell] != name || names_are_given_) && !is_sweep_))
      throw InputError(is_not_known(ours_[cell], group.schema));
    group.unplaced.push_back(cell);
    skip(name.empty() ? fmt::format("column {}, which has no name", cell + 1) : cited(name));
  }
  return layout;
}

std::vector<std::string> Collector::optional_rules() const {
  std::vector<std::string> names;
  if (!plain_error_.empty()) return names;
  for (const RowLayout::Place& rule : rules_) {
    if (!names_are_given_ && !is_renamed(names_[rule.cell])) names.push_back(names_[rule.cell]);
  }
  return names;
}

std::vector<OtherReading> Collector::other_readings(bool of_rules) const {
  std::vector<OtherReading> readings = leftovers_.readings_as_counts();
  std::erase_if(readings, [&](const OtherReading& reading) {
    return is_renamed(reading.confirming[0].substr(0, reading.confirming[0].rfind('=')));
  });
  readings.insert(readings.end(), suggested_.begin(), suggested_.end());
  if (!of_rules) return readings;
  const std::string names = cited_together({whole_rules_.begin(), whole_rules_.end()});
  OtherReading all{.taken = names + " are rules", .other = "they are skipped"};
  for (const std::string& name : whole_rules_) {
    all.confirming.push_back(fmt::format("{0}={0}", name));
    all.map.push_back(name + '=');
    readings.push_back(
        {cited(name) + " is a rule", "it is skipped", {all.confirming.back()}, {all.map.back()}});
  }
  if (whole_rules_.size() > 1) readings.push_back(std::move(all));
  return readings;
}

bool Collector::may_be_misread() const {
  return records_ == 0 || leftovers_.may_hide_counts() || !whole_rules_.empty();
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
