#include "cli/watcher.hpp"

#include <fmt/format.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>

#include "cli/exit_code.hpp"
#include "solver/memory.hpp"

namespace oddsmith::cli {
namespace {

constexpr int wake_up = SIGUSR1;

void write_to_stderr(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

bool is_ignored(int signal) {
  struct sigaction action {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

}  // namespace

Watcher::Watcher(const Progress& progress, std::optional<std::size_t> max_bytes,
                 std::function<void()> tidy_up)
    : progress_(progress),
      max_bytes_(max_bytes),
      first_bytes_(max_bytes ? resident_bytes() : 0),
      tidy_up_(std::move(tidy_up)),
      may_show_(::isatty(STDERR_FILENO) != 0) {
  sigemptyset(&signals_);
  sigaddset(&signals_, wake_up);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (!is_ignored(signal)) sigaddset(&signals_, signal);
  }
  pthread_sigmask(SIG_BLOCK, &signals_, &former_mask_);
  thread_ = std::thread([this] { watch(); });
}

Watcher::~Watcher() {
  pthread_kill(thread_.native_handle(), wake_up);
  thread_.join();
  erase_progress();
  pthread_sigmask(SIG_SETMASK, &former_mask_, nullptr);
}

void Watcher::watch() {
  constexpr int shown_per_second = 5;
  const int ticks_per_second = max_bytes_ ? 500 : shown_per_second;
  const timespec tick{0, 1'000'000'000 / ticks_per_second};
  for (int ticks = 1;; ++ticks) {
    const int signal = sigtimedwait(&signals_, nullptr, &tick);
    if (signal == wake_up) return;
    const std::lock_guard lock(mutex_);
    if (signal > 0) {  // end as the signal would have, so that a calling shell sees why
      erase_progress();
      tidy_up_();
      pthread_sigmask(SIG_UNBLOCK, &signals_, nullptr);
      std::raise(signal);
    }
    require_memory();
    if (may_show_ && ticks >= ticks_per_second && ticks % (ticks_per_second / shown_per_second) == 0)
      show_progress(ticks / ticks_per_second);
  }
}

void Watcher::require_memory() {
  if (!max_bytes_ || resident_bytes() <= first_bytes_ + *max_bytes_) return;
  erase_progress();
  tidy_up_();
  write_to_stderr(
      fmt::format("oddsmith: this question needs more than the limit of {} MiB; raise --max-memory, try "
                  "--arithmetic bounds, or ask a smaller one\n",
                  *max_bytes_ >> 20));
  ::_exit(exit_past_limit);
}

void Watcher::show_progress(int seconds) {
  const std::uint64_t done = progress_.done;
  const std::uint64_t total = progress_.total;
  const std::string_view stage = progress_.stage.load();
  std::string line = stage.empty() ? "working" : std::string(stage);
  if (total > 0) {
    line += fmt::format(": {:.0f}%", 100 * static_cast<double>(done) / static_cast<double>(total));
  } else if (done > 0) {
    line += fmt::format(": {}", done);
  }
  line += fmt::format(" ({} s)", seconds);
  write_to_stderr("\r" + line.substr(0, terminal_width(STDERR_FILENO) - 1) + "\033[K");
  showing_ = true;
}

void Watcher::erase_progress() {
  if (showing_) write_to_stderr("\r\033[K");
  showing_ = false;
}

void Watcher::say(std::string_view text) {
  const std::lock_guard lock(mutex_);
  erase_progress();
  write_to_stderr(text);
}

void Watcher::stop_showing_progress() {
  const std::lock_guard lock(mutex_);
  erase_progress();
  may_show_ = false;
}

int terminal_width(int descriptor) {
  winsize size{};
  return ::ioctl(descriptor, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

}  // namespace oddsmith::cli
