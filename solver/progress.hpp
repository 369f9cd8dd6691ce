#pragma once

#include <atomic>
#include <cstdint>
#include <stop_token>

#include "solver/allowance.hpp"
#include "solver/error.hpp"

namespace oddsmith {

// How far the work has come. The solver writes it; another thread may read it at any time.
struct Progress {
  std::atomic<const char*> stage{""};
  std::atomic<std::uint64_t> done{0};
  std::atomic<std::uint64_t> total{0};   // 0 where unknown
  std::atomic<std::uint64_t> states{0};  // explored so far, over all games
};

// How long work keeps in touch with its caller. It only points to a query's members, and is cheap to copy.
struct Monitor {
  Progress* progress = nullptr;
  const std::stop_token* stop = nullptr;
  Allowance* allowance = nullptr;

  // Throws Stopped if the caller has asked for that.
  void poll() const {
    if (stop != nullptr && stop->stop_requested()) throw Stopped();
  }

  void report(const char* stage, std::uint64_t done, std::uint64_t total) const {
    poll();
    if (progress == nullptr) return;
    progress->stage.store(stage, std::memory_order_relaxed);
    progress->done.store(done, std::memory_order_relaxed);
    progress->total.store(total, std::memory_order_relaxed);
  }

  // As an Allowance's. Without one, exact work is free.
  void spend(double work) const {
    if (allowance != nullptr) allowance->spend(work);
  }
  void foresee(double work) const {
    if (allowance != nullptr) allowance->foresee(work);
  }
  void guess(double work, double to_learn_more = 0) const {
    if (allowance != nullptr) allowance->guess(work, to_learn_more);
  }
  double spent() const { return allowance != nullptr ? allowance->spent() : 0; }
};

}  // namespace oddsmith
