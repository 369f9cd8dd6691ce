#pragma once

#include <csignal>
#include <functional>
#include <mutex>
#include <optional>
#include <string_view>
#include <thread>

#include "solver/progress.hpp"

namespace oddsmith::cli {

// A thread that shows progress on a terminal once work has passed a second, and that tidies up when the
// process is interrupted or holds too much memory. It must be made before any other thread, so that all of
// them leave signals to it.
class Watcher {
 public:
  // The process ends with exit_past_limit once it holds `max_bytes` more than it does now.
  Watcher(const Progress& progress, std::optional<std::size_t> max_bytes, std::function<void()> tidy_up);
  ~Watcher();
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  // Writes to stderr without running into the progress line.
  void say(std::string_view text);

  void stop_showing_progress();

 private:
  void watch();
  void require_memory();
  void show_progress(int seconds);
  void erase_progress();

  const Progress& progress_;
  std::optional<std::size_t> max_bytes_;
  std::size_t first_bytes_;
  std::function<void()> tidy_up_;
  sigset_t signals_{};
  sigset_t former_mask_{};
  std::mutex mutex_;
  bool may_show_;
  bool showing_ = false;
  std::thread thread_;
};

// The columns of the terminal on this descriptor, or 0 if it is none.
int terminal_width(int descriptor);

}  // namespace oddsmith::cli
