#include "solver/dp/cycles/exact_system.hpp"

namespace oddsmith {
namespace {

SparseEntries<Rational> identity_less_steps(const Component& component, const Component::Restriction& taken) {
  SparseEntries<Rational> entries;
  for (std::uint32_t place = 0; place < component.size(); ++place) entries.push_back({place, place, 1});
  component.visit_steps(taken, [&](const Component::Step& step) {
    if (step.target != Component::outside)
      entries.push_back({step.source, step.target, -ratio(step.weight.integer(), step.total.integer())});
  });
  return entries;
}

}  // namespace

ExactSystem::ExactSystem(const Component& component, const Limits& limits, Monitor monitor,
                         const Component::Restriction& taken)
    : system_(SparseSystem::factor(component.size(), identity_less_steps(component, taken), limits, monitor)
                  .value()) {}

}  // namespace oddsmith
