// Runs gnuplot directly, with no shell, on a script that never names a file.
#include "api/forms/gnuplot.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <optional>
#include <system_error>

#include "api/forms/plot_script.hpp"
#include "api/read/descriptor.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

struct CloseScratch {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using Scratch = std::unique_ptr<std::FILE, CloseScratch>;

Scratch scratch_holding(std::string_view text) {
  Scratch file(std::tmpfile());
  if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size() ||
      std::fflush(file.get()) != 0) {
    throw LimitError(message("{plot} cannot write a temporary file; is the disk full?"));
  }
  std::rewind(file.get());
  return file;
}

std::string rest_of(const Descriptor& file, const std::stop_token& stop) {
  std::string text;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = file.read(block, stop)) text.append(block.data(), count);
  return text;
}

std::string find_gnuplot() {
  const char* folders = std::getenv("PATH");
  for (const std::string& folder : split(folders == nullptr ? "/usr/bin" : folders, ':')) {
    std::string program = folder + "/gnuplot";
    if (!folder.empty() && ::access(program.c_str(), X_OK) == 0) return program;
  }
  throw InputError(
      message("{plot} needs gnuplot, which is not on the PATH"),
      {"on Debian or Ubuntu: apt install gnuplot-nox", "with conda: conda install -c conda-forge gnuplot"});
}

// It gets a process group of its own, so that a signal to ours, which the caller may survive, does not end
// it.
pid_t start_gnuplot(const std::array<int, 3>& streams) {
  std::string program = find_gnuplot();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

  std::string without_startup_files = "--default-settings";
  const std::array<char*, 3> arguments{program.data(), without_startup_files.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawn(&child, program.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw InputError(message("{plot}: cannot start gnuplot: {}", std::generic_category().message(error)));
  return child;
}

// Waits for the child. Its status is lost where the program ignores SIGCHLD, or reaps its children itself.
bool has_failed(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status != 0;
}

bool is_complete(std::string_view bytes, Picture picture) {
  return bytes.rfind(picture == Picture::svg ? "</svg>" : "IEND") != std::string_view::npos;
}

// gnuplot leaves these two as they are in a text, where XML reads them as markup. It writes neither itself.
std::string well_formed(std::string svg) {
  for (const auto& [markup, text] :
       {std::pair<std::string_view, std::string_view>("]]>", "]]&gt;"), {"&#", "&amp;#"}}) {
    for (std::size_t at = 0; (at = svg.find(markup, at)) != std::string::npos;)
      svg.replace(at, markup.size(), text);
  }
  return svg;
}

}  // namespace

void require_gnuplot() { find_gnuplot(); }

// The picture comes through a pipe, because gnuplot does not notice when a file is cut short.
std::string draw(const Chart& chart, Picture picture, const std::stop_token& stop) {
  const Scratch script = scratch_holding(plot_script(chart, picture));
  const Scratch complaints = scratch_holding("");
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0)
    throw LimitError(message("{plot} cannot open a pipe: {}", std::generic_category().message(errno)));
  const Descriptor from_gnuplot(ends[0], "gnuplot's picture");
  std::optional<Descriptor> to_us(std::in_place, ends[1], "gnuplot's picture");
  const pid_t child = start_gnuplot({fileno(script.get()), to_us->number(), fileno(complaints.get())});
  to_us.reset();
  std::string bytes;
  try {
    bytes = rest_of(from_gnuplot, stop);
  } catch (...) {
    ::kill(child, SIGKILL);
    has_failed(child);
    throw;
  }
  if (has_failed(child) || !is_complete(bytes, picture)) {
    std::array<char, 400> complaint{};
    std::rewind(complaints.get());
    const std::size_t length = std::fread(complaint.data(), 1, complaint.size(), complaints.get());
    throw InputError(message("{plot}: gnuplot failed: {}", std::string(complaint.data(), length)));
  }
  return picture == Picture::svg ? well_formed(std::move(bytes)) : bytes;
}

}  // namespace oddsmith::api
