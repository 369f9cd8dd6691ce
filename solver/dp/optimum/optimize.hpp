// The first pass: how to play in every state, and what each is worth.
#pragma once

#include <memory>
#include <span>

#include "solver/dp/policy.hpp"
#include "solver/dp/query.hpp"
#include "solver/game/state_space.hpp"
#include "solver/number/value.hpp"

namespace oddsmith {

class Optimum {
 public:
  virtual ~Optimum() = default;

  virtual const Policy& policy() const = 0;

  // Whether the policy is proven optimal. If not, each player's part of it secures his end of the bounds.
  virtual bool is_optimal() const = 0;

  // Whether a simultaneous state is proven to have no other optimal mixes.
  virtual bool has_unique_mixes(StateId state) const = 0;

  // Worked out on demand. They are exact if the policy is optimal and the query is not for bounds.
  virtual std::vector<Worth> values(std::span<const StateId> states) = 0;
};

struct OptimumRequest {
  std::optional<std::size_t> objective;
  bool rules_break_ties = false;
};

// The graph and the state space must outlive the result. Throws InputError, naming a state, for a game whose
// roots have no finite value.
std::unique_ptr<Optimum> optimize(const Graph& graph, const StateSpace& space, const OptimumRequest& request,
                                  const Query& query);

}  // namespace oddsmith
