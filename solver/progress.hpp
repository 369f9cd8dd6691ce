#pragma once

#include <atomic>
#include <cstdint>

namespace oddsmith {

// How far the work has come. The solver writes it; another thread may read it at any time.
struct Progress {
  std::atomic<const char*> stage{""};
  std::atomic<std::uint64_t> done{0};
  std::atomic<std::uint64_t> total{0};   // 0 where unknown
  std::atomic<std::uint64_t> states{0};  // explored so far, over all games
};

inline void report(Progress* progress, const char* stage, std::uint64_t done, std::uint64_t total) {
  if (progress == nullptr) return;
  progress->stage.store(stage, std::memory_order_relaxed);
  progress->done.store(done, std::memory_order_relaxed);
  progress->total.store(total, std::memory_order_relaxed);
}

}  // namespace oddsmith
