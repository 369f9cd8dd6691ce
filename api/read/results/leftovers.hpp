// What in the data has no meaning to the game, and whether it is safe to skip.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "api/read/numbers.hpp"
#include "api/read/results/row_layout.hpp"

namespace oddsmith::api {

// "town_wins", "ties": to skip such a count would drop its trials.
bool sounds_like_an_outcome(std::string_view name);

// A reading of the data that was guessed, beside the other that it could have been.
struct OtherReading {
  std::string taken{};  // as a clause: "'rounds' is a rule"
  std::string other{};
  std::vector<std::string> confirming{};  // the renamings that make the guess a fact
  std::vector<std::string> map{};         // those that give the other reading, unless it takes `columns`
  std::vector<std::string> columns{};
};

class Leftovers {
 public:
  void skip(const std::string& description);
  // What one set-up of a sweep lacks, another may have.
  void place(const std::string& description) { placed_.insert(description); }
  std::vector<std::string> skipped() const;

  // Where each row is taken for one trial and no result comes twice, the rows may well be a histogram whose
  // counts have an unknown name. The cells that were skipped tell.
  // Beside nothing but the outcome, a column of any name may be one.
  void note_cell(const std::string& column, const std::string& cell, DecimalMark mark, bool any_name);
  // Counts may also stand under a measure's name, as pandas leaves them after a `groupby`.
  void note_measures(const std::vector<std::string>& names, const std::vector<std::string>& cells,
                     const RowLayout& layout);
  void rule_out_counts() { may_hide_counts_ = false; }
  bool may_hide_counts() const { return may_hide_counts_; }
  std::optional<std::string> likely_counts() const;
  std::vector<OtherReading> readings_as_counts() const;

 private:
  struct Cells {
    std::int64_t count = 0;
    bool are_numbers = true;
    std::optional<std::int64_t> last{};
    bool number_the_rows = true;
  };

  std::vector<std::string> skipped_;
  std::set<std::string> placed_;
  std::map<std::string, Cells> columns_;
  std::vector<std::string> like_last_measure_;  // the measures that equal it in every row, and then itself
  std::int64_t measured_rows_ = 0;
  double sum_of_last_measure_ = 0;
  std::optional<std::string> index_;  // the name of pandas' index, where only one measure follows it
  bool may_hide_counts_ = true;
};

}  // namespace oddsmith::api
