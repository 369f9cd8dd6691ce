// A histogram laid beside the joint distribution of its columns.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/dp/answer.hpp"
#include "solver/stats/sample.hpp"
#include "solver/stats/tails.hpp"

namespace oddsmith {

// Some results taken together. `count` adds up what the data say of each; Bins::count_of knows better.
struct Event {
  __extension__ using Sum = unsigned __int128;

  long double chance = 0;
  Between<Sum> count;
  bool given = false;  // whether the data list any of them

  Event& operator+=(const Event& other);
};

// A result that the rules do not allow.
struct Impossible {
  std::string name;
  std::uint64_t count = 0;
  std::size_t line = 0;
};

class Bins {
 public:
  struct Bin {
    Measures key;  // a value for each column
    Event event;
  };

  // The outcome is added as a column if the others tell it. An impossible result gets a bin of chance 0.
  Bins(const Frequencies& histogram, std::uint64_t trials, const Schema& schema,
       const JointDistribution& joint);

  const std::vector<Column>& columns() const { return columns_; }
  const std::vector<Bin>& all() const { return bins_; }
  // The results that a cut joint distribution does not list.
  const Event& beyond() const { return beyond_; }
  // The one on the earliest line.
  const std::optional<Impossible>& impossible() const { return impossible_; }

  // The counts that the data allow, given that all results together make up the trials.
  CountRange count_of(const Event& event) const;

  // By the value in one column.
  std::map<std::int64_t, Event> marginal(std::size_t position) const;

 private:
  void add_unlisted(const Frequencies& histogram, const Measures& key, const Schema& schema,
                    const JointDistribution& joint);
  void share_the_rest(bool joint_is_cut);

  std::uint64_t trials_;
  std::vector<Column> columns_;
  std::vector<Bin> bins_;
  Event beyond_;

  Event total_;
  std::optional<Impossible> impossible_;
};

// "wolves_win", "days=3", or several such with commas between.
std::string name_of(const std::vector<Column>& columns, const Measures& key, const Schema& schema);

// A value that some trials took.
struct Pile {
  long double value = 0;
  CountRange count;
};

// The lowest and the highest mean that the counts allow, given that they add up to `trials`.
RealRange mean_range(std::vector<Pile> piles, std::uint64_t trials);

}  // namespace oddsmith
