#include "tests/bench/measure.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace oddsmith::bench {
namespace {

double seconds_in(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

void time_ending(benchmark::State& state, std::vector<std::string> command, int exit_code) {
  // A child inherits its parent's peak memory, so a small program in between does the measuring.
  const std::string report = "/tmp/oddsmith-bench-" + std::to_string(getpid());
  command.insert(command.begin(), {"/usr/bin/time", "--quiet", "--format=%M", "--output=" + report});
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {1, 2})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);

  double cpu = 0;
  while (state.KeepRunning()) {
    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    int status = -1;
    rusage usage{};
    if (posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0)
      wait4(child, &status, 0, &usage);
    if (status != 0 && status != exit_code << 8) state.SkipWithError((command[4] + " failed").c_str());
    state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    cpu += seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
  }
  posix_spawn_file_actions_destroy(&actions);
  double kibibytes = 0;
  std::ifstream(report) >> kibibytes;
  unlink(report.c_str());
  state.counters["cpu_s"] = benchmark::Counter(cpu, benchmark::Counter::kAvgIterations);
  state.counters["peak_MiB"] = kibibytes / 1024;
}

}  // namespace

std::string input_path(const std::string& name) {
  const std::filesystem::path folder = ODDSMITH_BINARY_DIR "/bench-inputs";
  std::filesystem::create_directories(folder);
  return folder / name;
}

void time_process(benchmark::State& state, std::vector<std::string> command) {
  time_ending(state, std::move(command), 0);
}

std::vector<Program> programs() {
  std::vector<Program> all{{ODDSMITH_BINARY_DIR "/oddsmith", ""}};
  if (const char* baseline = std::getenv("ODDSMITH_BASELINE")) all.push_back({baseline, baseline_suffix});
  return all;
}

void add_process(const std::string& name, const std::string& arguments, int exit_code) {
  for (const auto& [path, suffix] : programs()) {
    std::vector<std::string> command{path};
    std::istringstream words(arguments);
    for (std::string word; words >> word;) command.push_back(word);
    benchmark::RegisterBenchmark((name + suffix).c_str(), time_ending, command, exit_code)->UseManualTime();
  }
}

}  // namespace oddsmith::bench
