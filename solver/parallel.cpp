#include "solver/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

namespace oddsmith {
namespace {

std::atomic<std::size_t> chosen_thread_count = 0;
thread_local bool is_in_team = false;

std::size_t processor_count() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

class Team {
 public:
  Team(std::size_t count, const Task& task, std::size_t size) : count_(count), task_(task), size_(size) {}

  void run() {
    work(0);
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  // Each thread starts the next if tasks are left, so that short work starts few.
  void work(std::size_t thread) {
    is_in_team = true;
    std::jthread next_thread;
    std::size_t task = next_++;
    try {
      if (thread + 1 < size_ && next_ < count_) next_thread = start(thread + 1);
      for (; task < count_; task = next_++) task_(task, thread);
    } catch (...) {
      next_ = count_;
      const std::lock_guard lock(mutex_);
      if (!failure_ || task < failed_)
        std::tie(failure_, failed_) = std::pair(std::current_exception(), task);
    }
    is_in_team = false;
  }

  std::jthread start(std::size_t thread) {
    try {
      return std::jthread([this, thread] { work(thread); });
    } catch (const std::system_error&) {  // there is no room for it, and the others do its share
      return {};
    }
  }

  std::size_t count_;
  const Task& task_;
  std::size_t size_;
  std::atomic<std::size_t> next_ = 0;
  std::mutex mutex_;
  std::exception_ptr failure_;
  std::size_t failed_ = 0;
};

}  // namespace

std::size_t thread_count() {
  static const std::size_t processors = processor_count();
  const std::size_t chosen = chosen_thread_count;
  return chosen == 0 ? processors : chosen;
}

void set_thread_count(std::size_t count) { chosen_thread_count = count; }

void in_parallel(std::size_t count, const Task& task, bool is_worth_threads) {
  if (is_worth_threads && count > 1 && !is_in_team) return Team(count, task, thread_count()).run();
  for (std::size_t i = 0; i < count; ++i) task(i, 0);
}

}  // namespace oddsmith
