#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "cli/check/collector.hpp"
#include "cli/rules/invocation.hpp"

namespace oddsmith::cli {

// The set-ups that the rules of the command line make with those in a file's columns.
class Sweep {
 public:
  struct Row {
    Given rules;
    Setup setup;
  };

  explicit Sweep(const Invocation& invocation) : invocation_(invocation) {}

  // It refers to this sweep.
  Subject subject();

  const Row& operator[](std::size_t number) const { return rows_[number]; }

  // The rules that came from the data, in the order of the game's options.
  const std::vector<const Option*>& axes() const { return axes_; }

 private:
  Subject::Match set_up_with(const Subject::Rules& from_data);
  Given joined_with(const Subject::Rules& from_data);

  const Invocation& invocation_;
  std::deque<Row> rows_;
  std::map<Given, std::size_t> by_rules_;
  std::map<Given, std::size_t> by_parameters_;
  std::vector<const Option*> axes_;
};

// Every setting, as text: equal for two spellings of the same rules.
Given spelt_out(const Parameters& parameters);

}  // namespace oddsmith::cli
