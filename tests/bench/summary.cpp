// The benchmarks' entry point. After the usual lines it prints each contestant's ratio to its baseline.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <map>

namespace {

class Summary : public benchmark::ConsoleReporter {
 public:
  Summary() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration || run.iterations == 0) continue;
      const std::string& name = run.run_name.function_name;
      const auto count = static_cast<double>(run.iterations);
      const auto child = run.counters.find("cpu_s");
      const Timing timing{
          name, run.real_accumulated_time / count,
          child == run.counters.end() ? run.cpu_accumulated_time / count : child->second.value};
      const Timing& baseline = baselines_.emplace(name.substr(0, name.find('/')), timing).first->second;
      if (baseline.name == name) continue;
      ratios_ += fmt::format("{:<44} {:>9.3g} x in wall time, {:>8.3g} x in CPU time, against {}\n", name,
                             baseline.wall / timing.wall, baseline.cpu / timing.cpu, baseline.name);
    }
  }

  void Finalize() override { fmt::print("\nTimes as fast as the baseline:\n{}", ratios_); }

 private:
  struct Timing {
    std::string name;
    double wall;
    double cpu;
  };

  std::map<std::string, Timing> baselines_;
  std::string ratios_;
};

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  Summary summary;
  benchmark::RunSpecifiedBenchmarks(&summary);
  return 0;
}
