// What each column of some results may hold, by its name and its first cells.
#pragma once

#include <span>

#include "api/read/reading.hpp"
#include "api/read/results/vocabulary.hpp"

namespace oddsmith::api {

// Tables, printouts, JSON and --observed all come down to records, with a cell of text under each name.
struct Record {
  std::vector<std::string> cells;
  std::size_t line = 0;
  std::vector<std::pair<std::string, Reading::Pairs>> histograms{};  // by measure: values and counts
  std::optional<std::uint64_t> trials_around{};                      // stated for the list that it is in
};

struct Heading {
  std::vector<std::string> names;
  std::size_t line = 0;
  DecimalMark mark = DecimalMark::point;
  bool are_given = false;   // by the user, so each must have a meaning
  bool is_summary = false;  // there is one record, and its measures are means
  std::string caption{};    // a title's word or a JSON key that speaks of losing
};

// A meaning for every column.
struct Plan {
  std::vector<Meaning> columns;
  Reading reading{};                       // has the options that choose this plan, and what it leaves out
  std::string assumed{};                   // the last column whose meaning is one of several
  bool assumes_counts = false;             // so no result may come twice
  bool is_guess = false;                   // it goes against a column's name
  std::vector<long double> last_places{};  // for each column of means, the worth of its finest digit

  bool has(Role role) const { return std::ranges::count(columns, role, &Meaning::role) > 0; }
  bool has_outcome() const { return has(Role::outcome) || has(Role::loser); }
  bool has_counts() const { return has(Role::count) || has(Role::rate); }
  bool has_means() const { return has(Role::mean) || has(Role::total); }
};

// The plainest comes first. `rules_hold` is false if the columns that are named as rules make no game. Throws
// InputError for a column that can neither be used nor left out.
std::vector<Plan> plans_for(const Heading& heading, std::span<const Record> head,
                            const Vocabulary& vocabulary, bool rules_hold, bool has_trials);

// Throws if a column of this unknown name may be about the game, and so cannot be left out.
void require_unrelated(const std::string& name, const Vocabulary& vocabulary);

// The refusal of a column that may matter. `likely` is what it might hold.
InputError column_error(const std::string& name, const Message& problem, const std::string& likely = "");

}  // namespace oddsmith::api
