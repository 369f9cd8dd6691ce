#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "api/ask/job.hpp"
#include "api/read/results/collector.hpp"

namespace oddsmith::api {

// The set-ups that the rules of the request make with those in a file's columns.
class Sweep {
 public:
  struct Row {
    Given rules;
    Setup setup;
  };

  explicit Sweep(const Job& job) : job_(job) {}

  // It refers to this sweep.
  Subject subject();

  const Row& operator[](std::size_t number) const { return rows_[number]; }

  // Those of these rules that the data gave, in the order of the game's options.
  Options axes_among(const std::vector<std::string>& rules) const;

 private:
  Subject::Match set_up_with(const Subject::Rules& from_data);
  Given joined_with(const Subject::Rules& from_data);

  const Job& job_;
  std::deque<Row> rows_;
  std::map<Given, std::size_t> by_rules_;
  std::map<Given, std::size_t> by_parameters_;
  std::set<const Option*> given_;  // by the data
};

}  // namespace oddsmith::api
