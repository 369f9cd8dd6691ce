// Runs gnuplot directly, with no shell, on a script that never names a file.
#include "cli/write/gnuplot.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "cli/rules/option.hpp"
#include "cli/write/plot_script.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

struct CloseScratch {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using Scratch = std::unique_ptr<std::FILE, CloseScratch>;

Scratch scratch_holding(std::string_view text) {
  Scratch file(std::tmpfile());
  if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size() ||
      std::fflush(file.get()) != 0) {
    throw LimitError("--plot cannot write a temporary file; is the disk full?");
  }
  std::rewind(file.get());
  return file;
}

std::string contents_of(const Scratch& file) {
  std::rewind(file.get());
  std::string text;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get()))
    text.append(block.data(), count);
  return text;
}

Picture picture_for(const std::string& path) {
  std::string ending = std::filesystem::path(path).extension();
  std::ranges::transform(ending, ending.begin(), [](unsigned char c) { return std::tolower(c); });
  if (ending == ".svg") return Picture::svg;
  if (ending == ".png") return Picture::png;
  throw InputError(fmt::format("--plot takes a file that ends in .svg or .png, not '{}'", path));
}

std::string find_gnuplot() {
  const char* folders = std::getenv("PATH");
  for (const std::string& folder : split(folders == nullptr ? "/usr/bin" : folders, ':')) {
    std::string program = folder + "/gnuplot";
    if (!folder.empty() && ::access(program.c_str(), X_OK) == 0) return program;
  }
  throw InputError(
      "--plot needs gnuplot, which is not on the PATH; on Debian or Ubuntu: apt install gnuplot-nox");
}

bool run_gnuplot(const std::array<Scratch, 3>& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[stream].get()), stream);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  std::string program = find_gnuplot();
  std::string without_startup_files = "--default-settings";
  const std::array<char*, 3> arguments{program.data(), without_startup_files.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawn(&child, program.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  return error == 0 && ::waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

void require_plottable(const std::string& path) {
  picture_for(path);
  find_gnuplot();
}

std::string draw(const Chart& chart, const std::string& path) {
  const std::array streams{scratch_holding(plot_script(chart, picture_for(path))), scratch_holding(""),
                           scratch_holding("")};
  if (!run_gnuplot(streams))
    throw InputError(fmt::format("--plot: gnuplot failed: {:.400}", contents_of(streams[2])));
  return contents_of(streams[1]);
}

}  // namespace oddsmith::cli
