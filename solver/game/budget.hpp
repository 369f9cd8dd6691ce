#pragma once

#include <algorithm>
#include <cstddef>

#include "solver/game/limits.hpp"

namespace oddsmith {

// Counts the memory that a pass holds in exact numbers, and refuses to go past the limit.
class Budget {
 public:
  explicit Budget(const Limits& limits) : limit_(limits.max_bytes) {}

  void hold(std::size_t bytes) {
    held_ += bytes;
    if (held_ > limit_) refuse();
  }
  void release(std::size_t bytes) { held_ -= std::min(held_, bytes); }
  std::size_t held() const { return held_; }

 private:
  [[noreturn]] void refuse() const;

  std::size_t limit_;
  std::size_t held_ = 0;
};

}  // namespace oddsmith
