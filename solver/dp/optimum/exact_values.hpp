// Exact values, from the end of play backward.
#pragma once

#include <memory>
#include <span>

#include "solver/dp/arithmetic.hpp"
#include "solver/dp/policy.hpp"
#include "solver/dp/scoring.hpp"

namespace oddsmith {

// Every state's value, and the policy, which is as without_bounds() left it. For a game with simultaneous
// moves.
std::vector<Rational> all_values(const Graph& graph, const StateSpace& space, const Scoring& scoring,
                                 Fractions numbers, const Query& query, Policy& policy);

// For a game without simultaneous moves. It visits only the states that play can come to by moves that are
// not ruled out, and remembers values as far as memory allows.
class ExactValues {
 public:
  // The arguments must outlive it.
  static std::unique_ptr<ExactValues> of(const Graph& graph, const StateSpace& space, const Scoring& scoring,
                                         const Query& query, Policy& policy, OpenChoices& open);
  virtual ~ExactValues() = default;

  // Gives every open choice an optimal move, and closes it.
  virtual void settle_open_choices() = 0;

  // The same, unless that would take more than the query's `settling_work`.
  virtual void try_to_settle_open_choices() = 0;

  // For states of finite value.
  virtual std::vector<Rational> at(std::span<const StateId> states) = 0;
};

}  // namespace oddsmith
