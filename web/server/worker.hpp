// Questions are answered in processes of their own. GMP cannot recover from a lack of memory, and only a
// process can be stopped at any instant, so nothing less would keep one question from harming the rest.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <ctime>

#include "web/server/messages.hpp"

namespace oddsmith::web {

inline constexpr const char* worker_argument = "--worker";

// The life of a worker: it answers what comes on standard input, a socket, until that closes.
[[noreturn]] void work(std::uint64_t memory_mib);

// The server's end of one worker, which is this program started again. Destroying it kills the process.
class Worker {
 public:
  explicit Worker(std::uint64_t memory_mib);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  int socket() const { return socket_; }
  std::chrono::nanoseconds processor_time() const;
  // From now on it gives way to the other workers.
  void lower_priority() const;
  // Why the socket closed before a reply came.
  Reply cause_of_death() const;

 private:
  std::uint64_t memory_mib_;
  int socket_ = -1;
  pid_t process_ = 0;
  clockid_t clock_{};
};

}  // namespace oddsmith::web
