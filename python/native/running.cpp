#include "python/native/running.hpp"

#include <sys/mman.h>

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "python/native/interpreter.hpp"
#include "solver/memory.hpp"

namespace oddsmith::python {
namespace {

constexpr std::size_t most_reserve = std::size_t{64} << 20;
constexpr std::size_t least_reserve = std::size_t{128} << 10;

struct Process {
  std::mutex mutex;
  std::condition_variable has_ended;
  std::list<std::stop_source> running;
  char* reserve = nullptr;  // mapped and never touched, so it counts only against the process's limits
  std::size_t reserve_size = 0;

  void stop_all() {
    for (std::stop_source& work : running) work.request_stop();
  }
};

// It is never destroyed, since a thread may outlive the program's end.
Process& process() {
  static auto* const only = new Process;
  return *only;
}

// Gives up half of the reserve at a time, since several threads may run short. When none is left, it throws
// through GMP, which then loses the memory of the operation in hand.
void draw_on_reserve() {
  Process& all = process();
  const std::lock_guard lock(all.mutex);
  all.stop_all();
  if (all.reserve_size < least_reserve) throw std::bad_alloc();
  all.reserve_size /= 2;
  ::munmap(all.reserve + all.reserve_size, all.reserve_size);
}

// A daemon thread's work would otherwise go on while the libraries' static objects are destroyed.
void end_all_work() {
  constexpr std::chrono::seconds patience(5);
  Process& all = process();
  std::unique_lock lock(all.mutex);
  all.stop_all();
  all.has_ended.wait_for(lock, patience, [&] { return all.running.empty(); });
}

}  // namespace

Running::Running(const std::stop_source& stop) {
  const std::lock_guard lock(process().mutex);
  entry_ = process().running.insert(process().running.end(), stop);
}

Running::~Running() {
  const std::lock_guard lock(process().mutex);
  process().running.erase(entry_);
  process().has_ended.notify_all();
}

// It takes no more than a quarter of what the process may still map.
void keep_memory_in_reserve() {
  Process& all = process();
  const std::lock_guard lock(all.mutex);
  for (std::size_t size = most_reserve; size > all.reserve_size && size >= least_reserve; size /= 2) {
    void* const block =
        ::mmap(nullptr, 4 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (block == MAP_FAILED) continue;
    if (all.reserve != nullptr) ::munmap(all.reserve, all.reserve_size);
    all.reserve = static_cast<char*>(block);
    all.reserve_size = size;
    ::munmap(all.reserve + size, 3 * size);
  }
}

void watch_over_running_work() {
  on_out_of_memory(draw_on_reserve);
  Py_AtExit(end_all_work);
}

}  // namespace oddsmith::python
