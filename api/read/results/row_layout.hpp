// What the names in a user's data stand for.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/stats/sample.hpp"

namespace oddsmith::api {

// What is compared of a name: not its case, spaces, hyphens, underscores, or the punctuation at its end.
std::string key_of(std::string_view name);

// The effect of --map THEIRS=OURS. A column that is renamed to nothing is skipped.
class Renaming {
 public:
  Renaming() = default;
  explicit Renaming(const std::vector<std::string>& pairs);

  std::string_view ours(std::string_view theirs) const;
  bool mentions(std::string_view theirs) const { return ours_.contains(key_of(theirs)); }

 private:
  std::map<std::string, std::string> ours_;  // by key_of
};

// Where `name` is among `names`: as spelt, as our CSV spells it or, failing that, by its key.
std::optional<std::size_t> find_name(std::string_view name, const std::vector<std::string>& names);

// The same for a value, where `defender` and `defender won` are `defender_wins` too.
std::optional<std::size_t> find_outcome(std::string_view value, const Schema& schema);

// "Total", "All", "Mean": what a spreadsheet puts under a column.
bool is_total(std::string_view name);

// What other programs call a column of counts or shares: "Freq", "proportion", "Count of outcome".
bool names_an_amount(std::string_view name);

// Where in a row each thing stands, for one set-up.
struct RowLayout {
  struct Place {
    std::size_t cell = 0;
    std::size_t of = 0;  // the outcome, or the Column
  };

  std::optional<std::size_t> outcome;
  std::optional<std::size_t> count;
  std::optional<std::size_t> rate;
  bool count_may_be_rate = false;  // R calls both "Freq"
  std::optional<std::size_t> trials;
  std::optional<std::size_t> payoff;
  std::vector<Place> measures;  // in the schema's order
  std::vector<Place> amounts;   // a column an outcome
  std::vector<Place> means;     // named as such: mean_days
  std::vector<bool> placed;     // for each cell

  bool says_anything() const {
    return outcome || payoff || !measures.empty() || !amounts.empty() || !means.empty();
  }
};

// `names` have been renamed; an empty one is passed over. Throws InputError if two mean the same.
RowLayout layout_of(const std::vector<std::string>& names, const Schema& schema);

// The measure or the payoff of this name.
std::optional<Column> column_named(std::string_view name, const Schema& schema);

// What layout_of knows, without the synonyms.
std::vector<std::string> names_known(const Schema& schema);

}  // namespace oddsmith::api
