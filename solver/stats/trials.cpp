#include "solver/stats/trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <tuple>
#include <unordered_map>

#include "solver/error.hpp"
#include "solver/parallel.hpp"

namespace oddsmith {
namespace {

// Each block has a random stream of its own. Changing this changes what every seed gives.
constexpr std::uint64_t block_trials = 256;
constexpr std::uint64_t blocks_per_piece = 16;

auto fields_of(const Trial& trial) { return std::tie(trial.outcome, trial.measures, trial.payoff); }

struct SameEnding {
  bool operator()(const Trial& a, const Trial& b) const { return fields_of(a) == fields_of(b); }
};

struct EndingHash {
  std::size_t operator()(const Trial& trial) const {
    // Adding 0 turns -0 into the 0 that it equals.
    std::uint64_t hash = std::bit_cast<std::uint64_t>(trial.payoff + 0.0) + trial.outcome;
    for (const std::int64_t measure : trial.measures) hash = hash * 0x9e3779b97f4a7c15 + measure;
    return hash;
  }
};

using EndingCounts = std::unordered_map<Trial, std::uint64_t, EndingHash, SameEnding>;

std::uint64_t blocks_of(const TrialPlan& plan) {
  if (plan.trials > max_trials) {
    throw LimitError(
        fmt::format("{} trials are past the limit of {}; ask for fewer", plan.trials, max_trials));
  }
  return (plan.trials + block_trials - 1) / block_trials;
}

// Plays the blocks from `first` up to `end`, and returns how many trials that was.
template <class Take>
std::uint64_t play_blocks(const Simulator& simulator, const TrialPlan& plan, std::uint64_t first,
                          std::uint64_t end, Take take) {
  std::uint64_t played = 0;
  for (std::uint64_t block = first; block < end; ++block) {
    Random random(plan.seed, block);
    const std::uint64_t trials = std::min(block_trials, plan.trials - block * block_trials);
    for (std::uint64_t i = 0; i < trials; ++i) take(simulator(random));
    played += trials;
  }
  return played;
}

}  // namespace

std::uint64_t Tally::count_of(int outcome) const {
  std::uint64_t count = 0;
  for (const Entry& entry : entries) count += entry.trial.outcome == outcome ? entry.count : 0;
  return count;
}

std::map<std::int64_t, std::uint64_t> Tally::histogram(std::size_t measure) const {
  std::map<std::int64_t, std::uint64_t> counts;
  for (const Entry& entry : entries) counts[measure_of(entry.trial.measures, measure)] += entry.count;
  return counts;
}

std::map<double, std::uint64_t> Tally::payoffs() const {
  std::map<double, std::uint64_t> counts;
  for (const Entry& entry : entries) counts[entry.trial.payoff + 0.0] += entry.count;
  return counts;
}

Tally run_trials(const Simulator& simulator, const TrialPlan& plan) {
  std::vector<EndingCounts> shares(thread_count());
  std::atomic<std::uint64_t> done = 0;
  const std::uint64_t blocks = blocks_of(plan);
  // Short tasks keep the progress moving, and the threads busy to the end.
  const std::uint64_t each = std::clamp<std::uint64_t>(blocks / 256, 1, blocks_per_piece);
  in_parallel((blocks + each - 1) / each, [&](std::uint64_t task, std::size_t thread) {
    EndingCounts& counts = shares[thread];
    done += play_blocks(simulator, plan, task * each, std::min((task + 1) * each, blocks),
                        [&](Trial trial) { ++counts[std::move(trial)]; });
    plan.monitor.report("simulating", done, plan.trials);
  });

  EndingCounts total;
  for (const EndingCounts& share : shares) {
    for (const auto& [trial, count] : share) total[trial] += count;
  }
  Tally tally{.trials = plan.trials};
  for (const auto& [trial, count] : total) tally.entries.push_back({trial, count});
  std::ranges::sort(tally.entries, {}, [](const Tally::Entry& entry) { return fields_of(entry.trial); });
  return tally;
}

void stream_trials(const Simulator& simulator, const TrialPlan& plan,
                   const std::function<void(const Trial&, std::string&)>& describe,
                   const std::function<void(std::string_view)>& write) {
  const std::uint64_t blocks = blocks_of(plan);
  const std::uint64_t pieces = (blocks + blocks_per_piece - 1) / blocks_per_piece;
  // In each round, one task writes what the round before played.
  std::vector<std::string> played;
  for (std::uint64_t first = 0; first < pieces || !played.empty(); first += played.size()) {
    const std::vector<std::string> ready = std::move(played);
    played.assign(std::min(pieces - first, std::clamp<std::uint64_t>(first, 2, 16 * thread_count())), {});
    in_parallel(played.size() + 1, [&](std::uint64_t task, std::size_t /*thread*/) {
      if (task == 0) return void(std::ranges::for_each(ready, write));
      const std::uint64_t block = (first + task - 1) * blocks_per_piece;
      std::string text;
      play_blocks(simulator, plan, block, std::min(block + blocks_per_piece, blocks),
                  [&](const Trial& trial) { describe(trial, text); });
      played[task - 1] = std::move(text);
    });
    plan.monitor.report("simulating", std::min(first * blocks_per_piece * block_trials, plan.trials),
                        plan.trials);
  }
}

}  // namespace oddsmith
