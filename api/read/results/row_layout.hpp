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

// The effect of --map THEIRS=OURS. A column that is renamed to nothing is skipped.
class Renaming {
 public:
  Renaming() = default;
  explicit Renaming(const std::vector<std::string>& pairs);

  std::string_view ours(std::string_view theirs) const;

 private:
  std::map<std::string, std::string> ours_;  // by name_key
};

// Where `name` is among `names`: as spelt or, failing that, whatever its case, spaces, hyphens and
// underscores.
std::optional<std::size_t> find_name(std::string_view name, const std::vector<std::string>& names);

// Where in a row each thing stands, for one set-up.
struct RowLayout {
  struct Place {
    std::size_t cell = 0;
    std::size_t of = 0;  // the outcome, or the Column
  };

  std::optional<std::size_t> outcome;
  std::optional<std::size_t> count;
  std::optional<std::size_t> rate;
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
