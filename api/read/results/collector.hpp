#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/read/results/leftovers.hpp"
#include "api/read/results/readings.hpp"
#include "api/read/results/row_layout.hpp"
#include "solver/message.hpp"

namespace oddsmith::api {

inline constexpr std::size_t max_distinct_results = 100'000;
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

// Sorts records into one sample for each set-up. Its errors leave the file and the line to the caller.
class Collector {
 public:
  Collector(Subject subject, Renaming renaming, std::optional<std::uint64_t> trials);

  // Whether a column of this name has a meaning, as far as can be told before a sweep has given its rules.
  bool knows(std::string_view name) const;
  bool is_outcome(std::string_view name) const;
  bool is_measure(std::string_view name) const;  // or the payoff
  bool is_trials(std::string_view name) const;
  // Whether it is a rule, and the request makes no game without the data's.
  bool is_needed_rule(std::string_view name) const;
  void require_outcome(std::string_view name) const;
  // What to say of names of which none has a meaning.
  Message complaint_about(const std::vector<std::string>& names) const;

  // The names of the records to come.
  void expect(const std::vector<std::string>& names);
  void add(const Record& record);
  void skip(const std::string& description) { leftovers_.skip(description); }

  // Past max_distinct_results: the reading must stop.
  bool is_full() const { return distinct_ > max_distinct_results; }
  bool is_sweep() const { return is_sweep_; }
  std::vector<std::size_t> set_ups() const;  // those that have data
  const Leftovers& leftovers() const { return leftovers_; }
  // The columns that were read as rules, although the request makes a game without them.
  std::vector<std::string> optional_rules() const;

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
  std::size_t distinct_ = 0;
  bool is_sweep_ = false;
};

}  // namespace oddsmith::api
