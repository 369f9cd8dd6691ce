// The benchmarks' entry point. After the usual lines it prints each contestant's ratio to its baseline, which
// is the first of its group. Of several repetitions the fastest counts, since noise only ever adds time.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "tests/bench/measure.hpp"

namespace {

class Summary : public benchmark::ConsoleReporter {
 public:
  Summary() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      const bool has_failed = run.iterations == 0 || run.real_accumulated_time == 0;
      if (run.run_type != Run::RT_Iteration || has_failed) continue;
      const auto count = static_cast<double>(run.iterations);
      const auto child = run.counters.find("cpu_s");
      Timing& best = timings_[run.family_index];
      best.name = run.run_name.function_name;
      best.wall = std::min(best.wall, run.real_accumulated_time / count);
      best.cpu = std::min(
          best.cpu, child == run.counters.end() ? run.cpu_accumulated_time / count : child->second.value);
    }
  }

  void Finalize() override {
    fmt::print("\n{:<48} {:>10} {:>10}   times as fast as the baseline\n", "fastest runs", "wall ms",
               "CPU ms");
    std::map<std::string, Timing> baselines;
    for (const auto& [index, own] : timings_) {
      if (own.name.ends_with(oddsmith::bench::baseline_suffix)) continue;
      const Timing& baseline = baselines.emplace(own.name.substr(0, own.name.find('/')), own).first->second;
      fmt::print("{:<48} {:>10.1f} {:>10.1f}", own.name, 1000 * own.wall, 1000 * own.cpu);
      if (baseline.name != own.name)
        fmt::print("   {:.4g} in wall time, {:.4g} in CPU time", baseline.wall / own.wall,
                   baseline.cpu / own.cpu);
      for (const auto& [place, other] : timings_) {
        if (other.name == own.name + oddsmith::bench::baseline_suffix)
          fmt::print("   ({:.3g} against $ODDSMITH_BASELINE, in CPU time)", other.cpu / own.cpu);
      }
      fmt::print("\n");
    }
  }

 private:
  struct Timing {
    std::string name;
    double wall = HUGE_VAL;
    double cpu = HUGE_VAL;
  };

  std::map<std::int64_t, Timing> timings_;  // in the order of their registration
};

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  Summary summary;
  benchmark::RunSpecifiedBenchmarks(&summary);
  return 0;
}
