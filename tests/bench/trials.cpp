// Simulation on one thread and on two, and the reading of a simulator's rows at two sizes.
#include <cstdlib>
#include <filesystem>
#include <string>

#include "tests/bench/measure.hpp"

namespace oddsmith::bench {
namespace {

void simulate_werewolf(benchmark::State& state, const std::string& options) {
  time_oddsmith(state, "simulate werewolf --players 18 --trials 10000000 " + options);
}

void check_rows(benchmark::State& state, const std::string& rows) {
  const std::string program = ODDSMITH_BINARY_DIR "/oddsmith";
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

BENCHMARK_CAPTURE(simulate_werewolf, a, "--threads 1")->Name("simulate/one_thread")->UseManualTime();
BENCHMARK_CAPTURE(simulate_werewolf, b, "--threads 2")->Name("simulate/two_threads")->UseManualTime();
BENCHMARK_CAPTURE(simulate_werewolf, c, "--csv --threads 1")
    ->Name("simulate_csv/one_thread")
    ->UseManualTime();
BENCHMARK_CAPTURE(simulate_werewolf, d, "--csv --threads 2")
    ->Name("simulate_csv/two_threads")
    ->UseManualTime();
BENCHMARK_CAPTURE(check_rows, a, "10000000")->Name("check_rows/ten_million")->UseManualTime();
BENCHMARK_CAPTURE(check_rows, b, "1000000")->Name("check_rows/one_million")->UseManualTime();

}  // namespace
}  // namespace oddsmith::bench
