#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>

namespace oddsmith::web {

// A queue whose first few are served at once, in the order of their arrival.
class Queue {
 public:
  explicit Queue(std::size_t served) : served_(served) {}

  bool has_waiting() {
    const std::lock_guard lock(mutex_);
    return places_.size() > served_;
  }

  // Joins the end of the queue, and leaves it when destroyed.
  class Place {
   public:
    explicit Place(Queue& queue) : queue_(queue) {
      const std::lock_guard lock(queue_.mutex_);
      served_ = queue_.places_.size() < queue_.served_;
      at_ = queue_.places_.insert(queue_.places_.end(), this);
    }
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;

    ~Place() {
      const std::lock_guard lock(queue_.mutex_);
      queue_.places_.erase(at_);
      const auto next = std::ranges::find(queue_.places_, false, &Place::served_);
      if (!served_ || next == queue_.places_.end()) return;
      (*next)->served_ = true;
      (*next)->turn_.notify_one();
    }

    // Waits at most this long for its turn.
    bool is_served(std::chrono::milliseconds wait = {}) {
      std::unique_lock lock(queue_.mutex_);
      return turn_.wait_for(lock, wait, [&] { return served_; });
    }

   private:
    Queue& queue_;
    std::list<Place*>::iterator at_;
    std::condition_variable turn_;
    bool served_ = false;
  };

 private:
  std::size_t served_;
  std::mutex mutex_;
  std::list<Place*> places_;
};

}  // namespace oddsmith::web
