#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "api/read/results/figure.hpp"
#include "solver/stats/sample.hpp"

namespace oddsmith::api {

// One trial, or one line of a histogram.
struct ResultRow {
  std::vector<Column> columns;
  Measures values;
  std::optional<RealRange> payoff;
  std::optional<Amount> amount;         // nothing for one trial
  std::optional<std::uint64_t> trials;  // of the whole histogram, where stated
  bool leaves_nothing_out = false;      // the histogram must make up those trials
  std::size_t line = 0;
};

// A summary of some trials. Several of one set-up add up.
struct Batch {
  std::optional<std::uint64_t> trials;
  std::map<std::size_t, Amount> outcomes;
  std::map<Column, RealRange> means;
  std::map<Column, std::map<std::int64_t, std::uint64_t>> histograms;
  std::size_t line = 0;
  bool trials_are_guessed = false;  // to be 1, from a 0 or 1 under an outcome

  // Whether it counts outcomes, and none more than once.
  bool has_only_flags() const;
  // Throws InputError unless the counts tell it.
  std::size_t outcome_of_one_trial(std::size_t outcome_count) const;
};

[[noreturn]] void fail_as_mixed();
[[noreturn]] void fail_for_missing_trials();

// Adds up the data of one set-up, in memory that depends only on how many different results they hold.
// Throws InputError where they contradict themselves.
class SampleBuilder {
 public:
  explicit SampleBuilder(std::size_t outcomes) : outcomes_(outcomes) {}

  // Whether the result is a new one.
  bool add(const ResultRow& row);
  void add(const Batch& batch);

  // The different results that came about.
  std::size_t results() const { return results_; }
  bool has_rates() const { return has_rates_; }

  // `complete` is false if the reading stopped early.
  Sample finish(bool complete) &&;

 private:
  struct Sum {
    RealRange total;
    std::uint64_t trials = 0;  // that it covers
  };

  void note_payoff(const ResultRow& row, CountRange count);
  void add_outcomes(const Batch& batch, std::uint64_t trials);
  void finish_rows(Sample& sample, bool complete);
  void finish_batches(Sample& sample);

  std::size_t outcomes_;
  std::map<Column, Sum> sums_;
  bool has_rates_ = false;

  // From rows.
  std::optional<Frequencies> rows_;
  std::optional<std::uint64_t> stated_trials_;
  CountRange counted_;
  std::size_t results_ = 0;
  bool rows_have_payoffs_ = false;
  bool rows_must_add_up_ = false;
  std::size_t repeated_line_ = 0;  // the first whose result an earlier row had
  std::map<std::tuple<std::optional<int>, long double, long double>, PayoffSeen> payoffs_;
  // The lowest and highest of each outcome, among those that found no room above.
  std::map<std::pair<std::optional<int>, bool>, PayoffSeen> extremes_;

  // From batches.
  std::uint64_t batch_trials_ = 0;
  std::map<Column, Frequencies> histograms_;
  std::map<Column, std::uint64_t> covered_;
  std::map<std::size_t, std::uint64_t>
      open_;  // how many trials an outcome may have had where it was not given
};

}  // namespace oddsmith::api
