#pragma once

#include <csignal>
#include <functional>
#include <mutex>
#include <string_view>
#include <thread>

#include "solver/progress.hpp"

namespace oddsmith::cli {

// A thread that shows progress on a terminal once work has passed a second, and that tidies up when the
// process is interrupted. It must be made before any other thread, so that all of them leave signals to it.
class Watcher {
 public:
  Watcher(const Progress& progress, std::function<void()> tidy_up);
  ~Watcher();
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  // Writes to stderr without running into the progress line.
  void say(std::string_view text);

  void stop_showing_progress();

 private:
  void watch();
  void show_progress(int seconds);
  void erase_progress();

  const Progress& progress_;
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
