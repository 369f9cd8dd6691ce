#include "solver/dp/cycles/proposer.hpp"

namespace oddsmith {

Proposer::Proposer(const Component& component, const Limits& limits, Monitor monitor)
    : monitor_(monitor), elimination_(std::in_place, component, limits) {
  if (!elimination_->go_on(4 * component.edge_count() + 100'000, monitor)) iteration_.emplace(component);
}

bool Proposer::lets_iteration_go_on(std::size_t sweeps) {
  constexpr std::size_t most_steps_alone = 30'000'000'000;
  monitor_.poll();
  if (!elimination_ && sweeps * iteration_->step_count() > most_steps_alone) std::rethrow_exception(refusal_);
  try {
    return !elimination_ ||
           !elimination_->go_on(iteration_->step_count() * std::min<std::size_t>(sweeps, 1024) / 1024,
                                monitor_);
  } catch (const LimitError&) {
    refusal_ = std::current_exception();
    elimination_.reset();
    return true;
  }
}

void Proposer::solve(std::span<long double> b, bool transposed) {
  if (iteration_ &&
      iteration_->solve(b, transposed, [this](std::size_t sweeps) { return lets_iteration_go_on(sweeps); }))
    return;
  iteration_.reset();
  transposed ? elimination_->count_visits(b) : elimination_->solve(b);
}

}  // namespace oddsmith
