// What is known of some trials. Figures may have been rounded, so each is a range.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <vector>

#include "solver/game/node.hpp"
#include "solver/stats/trials.hpp"

namespace oddsmith {

// Something recorded of a trial: a measure, by its position in the schema, or one of these two.
using Column = std::size_t;
inline constexpr Column outcome_column = std::numeric_limits<Column>::max();
inline constexpr Column payoff_column = outcome_column - 1;

template <class Number>
struct Between {
  Number least = 0;
  Number most = 0;

  bool operator==(const Between&) const = default;
  bool is_point() const { return least == most; }

  Between& operator+=(const Between& other) {
    least += other.least;
    most += other.most;
    return *this;
  }
};

using CountRange = Between<std::uint64_t>;
using RealRange = Between<long double>;

// How often the columns took each combination of values. The combinations that are not listed share the
// trials that are left, if any are.
struct Frequencies {
  struct Entry {
    CountRange count;
    std::size_t line = 0;  // where a file first gave it, or 0
  };

  std::vector<Column> columns;  // the outcome or measures; never the payoff
  std::map<Measures, Entry> entries;
};

// What some trials paid.
struct PayoffSeen {
  std::optional<int> outcome;
  RealRange payoff;
  CountRange count;  // 0 if they were not counted
  std::size_t line = 0;
};

// Several views of the same trials.
struct Sample {
  std::uint64_t trials = 0;
  std::vector<Frequencies> histograms;
  std::map<Column, RealRange> means;  // of measures or the payoff
  std::vector<PayoffSeen> payoffs;    // all, or some with the lowest and the highest among them
};

Sample sample_of(const Tally& tally, const Schema& schema);

// What the sample says of one measure and the outcome beside it; for outcome_column, of outcomes and payoffs.
Sample marginal_of(const Sample& sample, Column column);

}  // namespace oddsmith
