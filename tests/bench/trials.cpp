// Simulation on one thread and on two, the reading of a simulator's rows at two sizes, and the least
// question.
#include <cstdlib>
#include <filesystem>
#include <string>

#include "tests/bench/measure.hpp"

namespace oddsmith::bench {
namespace {

void check_rows(benchmark::State& state, const std::string& program, const std::string& rows) {
  const std::string file = ODDSMITH_BINARY_DIR "/benchmark_rows.csv";
  const std::string write =
      "'" + program + "' simulate werewolf --players 18 --csv --trials " + rows + " --output '" + file + "'";
  if (std::system(write.c_str()) != 0) {
    state.SkipWithError("the rows could not be written");
    return;
  }
  time_process(state, {program, "check", "werewolf", "--players", "18", "--data", file});
  std::filesystem::remove(file);
}

[[maybe_unused]] const bool trial_benchmarks = [] {
  const std::string simulate = "simulate werewolf --players 18 --trials 10000000 ";
  add_process("simulate/one_thread", simulate + "--threads 1");
  add_process("simulate/two_threads", simulate + "--threads 2");
  add_process("simulate_csv/one_thread", simulate + "--csv --threads 1");
  add_process("simulate_csv/two_threads", simulate + "--csv --threads 2");
  for (const char* rows : {"1000000", "10000000"}) {
    for (const auto& [path, suffix] : programs())
      benchmark::RegisterBenchmark(("check_rows_" + (rows + suffix)).c_str(), check_rows, path, rows)
          ->UseManualTime();
  }
  add_process("start_up", "werewolf --players 6");
  return true;
}();

}  // namespace
}  // namespace oddsmith::bench
