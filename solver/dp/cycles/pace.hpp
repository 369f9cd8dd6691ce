#pragma once

#include "solver/game/graph.hpp"
#include "solver/progress.hpp"

namespace oddsmith {

// Guesses the work of an exact pass over the cycles that are still to come, from those that are done.
class Pace {
 public:
  // The pass comes to no layer above `top`.
  Pace(const Graph& graph, std::size_t top, Monitor monitor) : monitor_(monitor) {
    for (const StrongComponent& cycle : graph.cycles())
      left_ += graph.height(cycle.front()) <= top ? bulk(cycle) : 0;
  }

  template <class Solve>
  void solve(const StrongComponent& cycle, const Solve& work) {
    const double before = monitor_.spent();
    work();
    spent_ += monitor_.spent() - before;
    done_ += bulk(cycle);
    left_ -= bulk(cycle);
    monitor_.guess(spent_ / done_ * left_);
  }

 private:
  static double bulk(const StrongComponent& cycle) { return std::pow(static_cast<double>(cycle.size()), 2); }

  Monitor monitor_;
  double spent_ = 0;
  double done_ = 0;
  double left_ = 0;
};

}  // namespace oddsmith
