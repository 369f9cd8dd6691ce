// All the engine's work in this process, which must stop when memory runs out or Python exits.
#pragma once

#include <list>
#include <stop_token>

namespace oddsmith::python {

// Work is known to be running while this lives.
class Running {
 public:
  explicit Running(const std::stop_source& stop);
  ~Running();
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;

 private:
  std::list<std::stop_source>::iterator entry_;
};

// GMP cannot report a failed allocation. So some memory is set aside, and when an allocation fails, all work
// is asked to stop, and lives on that reserve until it has. This sets it aside, if it has been used.
void keep_memory_in_reserve();

// Call it once, when the extension is loaded.
void watch_over_running_work();

}  // namespace oddsmith::python
