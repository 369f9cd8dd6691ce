#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>

namespace oddsmith::web {

// A queue whose first few are served at once, in the order of their arrival.
class Line {
 public:
  explicit Line(std::size_t served) : served_(served) {}

  bool has_waiting() {
    const std::lock_guard lock(mutex_);
    return places_.size() > served_;
  }

  // Joins the end of the line, and leaves it when destroyed.
  class Place {
   public:
    explicit Place(Line& line) : line_(line) {
      const std::lock_guard lock(line_.mutex_);
      served_ = line_.places_.size() < line_.served_;
      at_ = line_.places_.insert(line_.places_.end(), this);
    }
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;

    ~Place() {
      const std::lock_guard lock(line_.mutex_);
      line_.places_.erase(at_);
      const auto next = std::ranges::find(line_.places_, false, &Place::served_);
      if (!served_ || next == line_.places_.end()) return;
      (*next)->served_ = true;
      (*next)->turn_.notify_one();
    }

    // Waits at most this long for its turn.
    bool is_served(std::chrono::milliseconds wait = {}) {
      std::unique_lock lock(line_.mutex_);
      return turn_.wait_for(lock, wait, [&] { return served_; });
    }

   private:
    Line& line_;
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
