// Shares the workers among the questions. What a question costs is not known until it is tried, so each
// starts in the quick queue. One that outlasts a short trial there moves to the slow queue: it runs on if
// that has room, and else starts again in its turn. A cheap question therefore never waits for a dear one to
// end, and only a few processes hold memory at a time.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "web/server/messages.hpp"
#include "web/server/queue.hpp"
#include "web/server/worker.hpp"

namespace oddsmith::web {

// For each question.
struct Allowance {
  std::chrono::duration<double> time;
  std::uint64_t memory_mib;
};

class Scheduler {
 public:
  explicit Scheduler(Allowance allowance);

  // The work stops if `client`, a socket, is closed at its other end.
  Reply answer(const Question& question, int client);

 private:
  std::unique_ptr<Worker> idle_worker();
  void keep(std::unique_ptr<Worker> worker);

  Allowance allowance_;
  Queue quick_;
  Queue slow_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace oddsmith::web
