#pragma once

#include <boost/container/flat_map.hpp>
#include <boost/container/small_vector.hpp>
#include <tuple>

#include "api/read/results/figure.hpp"

namespace oddsmith::api {

// One trial, or one line of a histogram.
struct ResultRow {
  std::vector<Column> columns;
  Measures values;
  std::optional<RealRange> payoff;
  std::map<Column, RealRange> means;    // over its trials
  std::optional<Amount> amount;         // nothing for one trial
  std::optional<std::uint64_t> trials;  // of the whole histogram, where stated
  bool leaves_nothing_out = false;      // the histogram must make up those trials
  std::size_t line = 0;
};

// A summary of some trials. Several of one set-up add up.
struct Batch {
  std::optional<std::uint64_t> trials;
  boost::container::small_flat_map<std::size_t, Amount, 3> outcomes;
  std::map<Column, RealRange> means;
  std::map<Column, RealRange> totals;
  std::map<Column, std::map<std::int64_t, std::uint64_t>> histograms;
  std::size_t line = 0;
};

RealRange times(RealRange value, CountRange count);

// Adds up the data of one set-up, in memory that depends only on how many different results they hold.
// Throws InputError where they contradict themselves.
class SampleBuilder {
 public:
  explicit SampleBuilder(std::size_t outcomes) : outcomes_(outcomes) {}

  // Whether the result is a new one.
  bool add(const ResultRow& row);
  void add(const Batch& batch);

  std::size_t outcomes() const { return outcomes_; }
  // The different results that came about.
  std::size_t results() const { return results_; }
  bool has_rates() const { return has_rates_; }

  // `complete` is false if the reading stopped early. Nothing more can be added afterwards.
  Sample finish(bool complete);

 private:
  void note_payoff(const ResultRow& row, CountRange count);
  void add_outcomes(const Batch& batch, std::uint64_t trials);
  void finish_rows(Sample& sample, bool complete);

  std::size_t outcomes_;
  std::map<Column, RealRange> totals_;
  bool has_rates_ = false;

  // From rows.
  std::optional<Frequencies> rows_;
  std::optional<std::uint64_t> stated_trials_;
  CountRange counted_;
  std::size_t results_ = 0;
  bool rows_must_add_up_ = false;
  std::size_t repeated_line_ = 0;  // the first whose result an earlier row had
  std::map<std::tuple<std::optional<int>, long double, long double>, PayoffSeen> payoffs_;
  // The lowest and highest of each outcome, among those that found no room above.
  std::map<std::pair<std::optional<int>, bool>, PayoffSeen> extremes_;

  // From batches.
  std::uint64_t batch_trials_ = 0;
  std::map<Column, Frequencies> histograms_;
  std::optional<std::vector<Column>> batch_columns_;  // what each of them gives
  std::map<std::size_t, std::uint64_t> open_;         // the trials that an outcome may have had, unlisted
};

}  // namespace oddsmith::api
