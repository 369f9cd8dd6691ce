// Timing whole processes. Benchmarks are named GROUP/CONTESTANT: the summary at the end compares each with
// the first of its group, which is the peer or the baseline.
#pragma once

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

namespace oddsmith::bench {

// Where to write a file of this name for a contestant to read.
std::string input_path(const std::string& name);

// Runs the command once for each iteration, with its output discarded. The time is the wall time, so
// register with UseManualTime(); the counters cpu_s and peak_MiB are the child's.
void time_process(benchmark::State& state, std::vector<std::string> command);

// This build's program, and any other that $ODDSMITH_BASELINE names, such as an earlier release.
struct Program {
  std::string path;
  std::string suffix;  // of its benchmarks' names
};
std::vector<Program> programs();

inline constexpr const char* baseline_suffix = "@baseline";

// Registers time_process for `oddsmith ARGUMENTS`, split at spaces, with each of the programs. It may exit
// with 0 or `exit_code`.
void add_process(const std::string& name, const std::string& arguments, int exit_code = 0);

}  // namespace oddsmith::bench
