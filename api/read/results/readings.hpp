// Under `days,wolves_win,village_wins`, the row `2,533,467` may count the games that took two days, or sum up
// a run whose mean is two days. Only later rows tell, so both readings are kept until one is ruled out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "api/read/results/record.hpp"
#include "api/read/results/sample_builder.hpp"

namespace oddsmith::api {

// The records of one set-up. Throws InputError once no reading is left.
class Readings {
 public:
  explicit Readings(std::size_t outcomes) : outcomes_(outcomes), results_(outcomes), batches_(outcomes) {}

  void add(const RecordReader& record);

  std::size_t distinct_results() const { return results_ ? results_->results() : 0; }
  bool has_rates() const { return has_rates_; }

  // `trials` are those of --trials. `complete` is false if the reading stopped early.
  Sample finish(std::optional<std::uint64_t> trials, bool complete) &&;

 private:
  void note(const Batch& batch);
  void add_results(const RecordReader& record);
  void add_batch(const RecordReader& record);
  void add_by_outcome(Batch batch);

  std::size_t outcomes_;
  std::optional<SampleBuilder> results_;
  std::optional<SampleBuilder> batches_;
  ResultRow row_;
  std::uint64_t records_ = 0;
  bool has_rates_ = false;
  bool by_outcome_ = false;  // some record has a column an outcome
  bool only_flags_ = true;   // all have, and no count is above 1
  bool guessed_trials_ = false;
  bool equally_long_ = true;  // each record's counts add up to the first's
  std::uint64_t first_counted_ = 0;
  std::size_t empty_line_ = 0;  // the first that counts no trial
};

}  // namespace oddsmith::api
