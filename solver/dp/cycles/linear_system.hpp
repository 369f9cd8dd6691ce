// The linear system x = b + Px of a cycle, in whichever numbers a pass runs on.
#pragma once

#include <optional>

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/cycles/exact_system.hpp"
#include "solver/dp/cycles/proof.hpp"
#include "solver/dp/cycles/proposer.hpp"

namespace oddsmith {

// Does in bounds what ExactSystem does. A Proposer finds them, and a CycleProof accepts them or the
// number system gives up. Defined for long double and Quad.
template <class Float>
class BoundedSystem {
 public:
  // The component must outlive it.
  BoundedSystem(const Component& component, const Limits& limits, Monitor monitor)
      : component_(&component), monitor_(monitor), proposer_(component, limits, monitor) {}

  void solve(std::vector<Interval<Float>>& b) { enclose_solution(b, false); }
  void count_visits(std::vector<Interval<Float>>& entering) { enclose_solution(entering, true); }

 private:
  void enclose_solution(std::vector<Interval<Float>>& b, bool transposed);

  const Component* component_;
  Monitor monitor_;
  Proposer proposer_;
  bool is_transposed_ = false;  // which system the proof is of
  std::optional<CycleProof<Float>> proof_;
};

template <class Numbers>
struct SystemOf {
  using Type = ExactSystem;
};
template <class Float>
struct SystemOf<Bounds<Float>> {
  using Type = BoundedSystem<Float>;
};
template <class Numbers>
using LinearSystem = typename SystemOf<Numbers>::Type;

}  // namespace oddsmith
