#include "web/server/scheduler.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <thread>

namespace oddsmith::web {
namespace {

// In processor time, so that a busy machine does not make a cheap question look dear.
constexpr std::chrono::milliseconds trial{100};
constexpr std::chrono::milliseconds tick{20};

std::size_t cores() { return std::clamp(std::thread::hardware_concurrency(), 2U, 8U); }

Reply client_left() { return refusal(400, "the client closed its connection, so the work was stopped"); }

// False if the client leaves first.
bool wait_for_turn(Queue::Place& place, int client) {
  pollfd closing{.fd = client, .events = POLLRDHUP};
  while (poll(&closing, 1, 0) <= 0) {
    if (place.is_served(tick)) return true;
  }
  return false;
}

// One question in the hands of one worker.
class Attempt {
 public:
  Attempt(std::unique_ptr<Worker> worker, const Question& question, int client, Allowance allowance)
      : worker_(std::move(worker)), client_(client), limit_(allowance.time) {
    send_question(worker_->socket(), question);  // a failure shows as the worker's death
  }

  // Waits a tick at most. Nothing means that the work goes on.
  std::optional<Reply> poll_reply() {
    std::array<pollfd, 2> ends{
        {{.fd = worker_->socket(), .events = POLLIN}, {.fd = client_, .events = POLLRDHUP}}};
    poll(ends.data(), ends.size(), tick.count());
    if (ends[0].revents != 0) {
      std::optional<Reply> reply = receive_reply(worker_->socket());
      answered_ = reply.has_value();
      return answered_ ? std::move(reply) : worker_->cause_of_death();
    }
    if (ends[1].revents != 0) return client_left();
    if (std::chrono::steady_clock::now() - start_ < limit_) return std::nullopt;
    return refusal(422,
                   fmt::format("the work is past the time limit of {} s; ask about a smaller game, or use "
                               "the command line",
                               limit_.count()));
  }

  bool is_dear() const { return worker_->processor_time() - used_before_ > trial; }

  // A dear question's worker is not used again, which gives its memory back.
  Reply finish_slowly() {
    worker_->lower_priority();
    while (true) {
      if (std::optional<Reply> reply = poll_reply()) return std::move(*reply);
    }
  }

  // Null unless it is ready for another question.
  std::unique_ptr<Worker> release() { return answered_ ? std::move(worker_) : nullptr; }

 private:
  std::unique_ptr<Worker> worker_;
  int client_;
  std::chrono::duration<double> limit_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::nanoseconds used_before_ = worker_->processor_time();
  bool answered_ = false;
};

}  // namespace

Scheduler::Scheduler(Allowance allowance) : allowance_(allowance), quick_(cores() + 2), slow_(cores()) {}

Reply Scheduler::answer(const Question& question, int client) {
  std::optional<Queue::Place> quick(std::in_place, quick_);
  std::optional<Queue::Place> slow;
  if (!wait_for_turn(*quick, client)) return client_left();
  std::optional<Attempt> attempt(std::in_place, idle_worker(), question, client, allowance_);
  do {
    if (std::optional<Reply> reply = attempt->poll_reply()) {
      keep(attempt->release());
      return std::move(*reply);
    }
  } while (!attempt->is_dear());

  slow.emplace(slow_);
  if (!slow->is_served()) attempt.reset();
  quick.reset();
  if (!wait_for_turn(*slow, client)) return client_left();
  if (!attempt) attempt.emplace(idle_worker(), question, client, allowance_);
  return attempt->finish_slowly();
}

std::unique_ptr<Worker> Scheduler::idle_worker() {
  std::unique_lock lock(mutex_);
  if (idle_.empty()) {
    lock.unlock();
    return std::make_unique<Worker>(allowance_.memory_mib);
  }
  std::unique_ptr<Worker> worker = std::move(idle_.back());
  idle_.pop_back();
  return worker;
}

void Scheduler::keep(std::unique_ptr<Worker> worker) {
  const std::lock_guard lock(mutex_);
  if (worker != nullptr) idle_.push_back(std::move(worker));
}

}  // namespace oddsmith::web
