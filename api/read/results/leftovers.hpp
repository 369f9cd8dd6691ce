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

namespace oddsmith::api {

// "town_wins", "ties": to skip such a count would drop its trials.
bool sounds_like_an_outcome(std::string_view name);

class Leftovers {
 public:
  void skip(const std::string& description);
  // What one set-up of a sweep lacks, another may have.
  void place(const std::string& description) { placed_.insert(description); }
  std::vector<std::string> skipped() const;

  // Where each row is taken for one trial and no result comes twice, the rows may well be a histogram whose
  // counts have an unknown name. The cells that were skipped tell.
  void note_cell(const std::string& column, const std::string& cell, DecimalMark mark);
  void rule_out_counts() { may_hide_counts_ = false; }
  bool may_hide_counts() const { return may_hide_counts_; }
  std::optional<std::string> likely_counts() const;

 private:
  struct Cells {
    std::int64_t count = 0;
    bool are_numbers = true;
    bool number_the_rows = true;
  };

  std::vector<std::string> skipped_;
  std::set<std::string> placed_;
  std::map<std::string, Cells> columns_;
  bool may_hide_counts_ = true;
};

}  // namespace oddsmith::api
