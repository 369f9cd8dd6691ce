// Seeded trials on all cores. A trial's draws depend on the seed and its position alone, so the results are
// the same for any number of threads, and a longer run begins with the trials of a shorter one.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "solver/progress.hpp"
#include "solver/stats/simulator.hpp"

namespace oddsmith {

// Counts stay exact in a double up to here.
inline constexpr std::uint64_t max_trials = 1'000'000'000'000'000;

struct TrialPlan {
  std::uint64_t trials = 0;
  std::uint64_t seed = 0;
  Monitor monitor{};
};

// How often each ending came up.
struct Tally {
  struct Entry {
    Trial trial;
    std::uint64_t count = 0;
  };

  std::uint64_t trials = 0;
  std::vector<Entry> entries;  // sorted, each ending once

  std::uint64_t count_of(int outcome) const;
  std::map<std::int64_t, std::uint64_t> histogram(std::size_t measure) const;
  std::map<double, std::uint64_t> payoffs() const;
};

Tally run_trials(const Simulator& simulator, const TrialPlan& plan);

// The same trials as text, in constant memory. `describe` appends one trial, and runs on several threads at
// once. `write` gets the text piece by piece, in order.
void stream_trials(const Simulator& simulator, const TrialPlan& plan,
                   const std::function<void(const Trial&, std::string&)>& describe,
                   const std::function<void(std::string_view)>& write);

}  // namespace oddsmith
