#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "api/options/option.hpp"
#include "models/risk/rules.hpp"

namespace oddsmith::api {

// Gathers the rules of single territories in a chain of Risk, each written as in "2:defend-bonus=1,1".
class TerritoryRules {
 public:
  // A rule takes the values of the option of the same name.
  TerritoryRules(const Options& of_battle, std::size_t chain) : of_battle_(of_battle), chain_(chain) {}

  // The rules in a text that has commas between them, as a table's axis or a data file does.
  static std::vector<std::string> each_in(const std::string& text);

  // Throws InputError, or NoGameError for a number out of range. The message starts with `given`.
  void add(const Mention& given, const std::string& rule);

  const std::vector<risk::Territory>& territories() const { return territories_; }

 private:
  void add(const std::string& rule);

  const Options& of_battle_;
  std::size_t chain_;
  std::map<std::pair<std::size_t, std::string>, Setting> settings_;
  std::vector<risk::Territory> territories_;
};

}  // namespace oddsmith::api
