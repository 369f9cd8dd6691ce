#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "api/read/results/leftovers.hpp"
#include "api/read/results/readings.hpp"
#include "api/read/results/row_layout.hpp"
#include "solver/message.hpp"

namespace oddsmith::api {

inline constexpr std::size_t max_distinct_results = 100'000;  // in one set-up
inline constexpr std::size_t max_results_in_all = 1'000'000;
inline constexpr std::size_t max_set_ups = 10'000;

// The game that the data are said to come from.
struct Subject {
  using Rules = std::vector<std::pair<std::string, std::string>>;  // each a name and a value, as text
  struct Match {
    std::size_t number = 0;  // numbered from 0 as they are met
    Schema schema;
  };

  std::vector<std::string> rule_names;
  // The set-up that these rules make with those of the request. Throws InputError if they make none.
  std::function<Match(const Rules&)> set_up_with;
};

// What a column of some name holds.
enum class Role : std::uint8_t {
  none,
  outcome_column,  // the outcome of each row
  amount,          // how many trials each row stands for, or what share
  trials,
  rule,
  outcome,  // the count or rate of one outcome
  measure,  // or the payoff, or the mean of either
};

// Sorts records into one sample for each set-up. Its errors leave the file and the line to the caller.
class Collector {
 public:
  Collector(Subject subject, Renaming renaming, std::optional<std::uint64_t> trials);

  // These answer as far as can be told before a sweep has given its rules.
  Role role_of(std::string_view name) const;
  bool knows(std::string_view name) const { return role_of(name) != Role::none; }
  bool is_outcome(std::string_view name) const;
  bool is_measure(std::string_view name) const { return column_named(name, plain_schema_).has_value(); }
  std::optional<std::string> outcome_meant(std::string_view value) const;  // by a short name too
  const std::vector<std::string>& outcomes() const { return plain_schema_.outcomes; }
  std::optional<std::uint64_t> trials() const { return trials_; }
  bool is_renamed(std::string_view name) const { return renaming_.mentions(name); }
  // Whether it is a rule, and the request makes no game without the data's.
  bool is_needed_rule(std::string_view name) const;
  void require_outcome(std::string_view name) const;
  // What to say of names of which none has a meaning.
  Message complaint_about(const std::vector<std::string>& names) const;

  // The names of the records to come. Where the user gave them, nothing is guessed.
  void expect(const std::vector<std::string>& names, bool are_given = false);
  void add(const Record& record);
  void skip(const std::string& description) { leftovers_.skip(description); }
  void suggest(OtherReading reading) { suggested_.push_back(std::move(reading)); }

  // Past a limit on results: the reading must stop.
  bool is_full() const { return is_full_; }
  bool is_sweep() const { return is_sweep_; }
  std::vector<std::size_t> set_ups() const;  // those that have data
  const Leftovers& leftovers() const { return leftovers_; }
  // The columns that were read as rules, although the request makes a game without them.
  std::vector<std::string> optional_rules() const;
  const std::vector<Message>& notes() const { return notes_; }

  // What else the data could have meant; on request also that a column of whole numbers is no rule.
  std::vector<OtherReading> other_readings(bool of_rules) const;
  // False once the records so far leave no other reading.
  bool may_be_misread() const;

  bool has_rates(std::size_t number) const { return groups_.at(number).readings.has_rates(); }
  Sample take_sample(std::size_t number);

 private:
  // The records of one set-up.
  struct Group {
    Schema schema;
    Readings readings;
    std::optional<RowLayout> layout;    // under the present names
    std::vector<std::size_t> unplaced;  // the cells that it skips unasked
  };

  Group& group_of(const Record& record);
  const RowLayout& layout_in(Group& group, const Record& record);
  void free_rule_that_names_outcomes(const Record& record);
  std::vector<std::string> names_by_values(const Record& record, const Schema& schema);
  void refuse_skipped_outcomes(const Group& group, const RowLayout& layout, const Record& record) const;
  void refuse_unknown_outcomes(const Group& group, const RowLayout& layout, const Record& record) const;

  Subject subject_;
  Renaming renaming_;
  std::optional<std::uint64_t> trials_;
  Schema plain_schema_;  // without any rule from the data
  Message plain_error_;  // why there is none

  std::vector<std::string> names_;  // as the user wrote them
  std::vector<std::string> ours_;   // renamed, and empty for a rule
  std::vector<RowLayout::Place> rules_;
  std::map<Subject::Rules, std::size_t> group_by_rules_;
  std::map<std::size_t, Group> groups_;
  Leftovers leftovers_;
  std::vector<Message> notes_;
  std::vector<OtherReading> suggested_;
  std::set<std::string> whole_rules_;  // the columns of whole numbers that are rules by their names alone
  std::uint64_t records_ = 0;
  std::size_t distinct_ = 0;
  bool names_are_given_ = false;
  bool is_full_ = false;
  bool is_sweep_ = false;
};

}  // namespace oddsmith::api
