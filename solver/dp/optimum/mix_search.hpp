// Good mixes for a game with simultaneous moves on a cycle. They are only proposals.
#pragma once

#include <optional>

#include "solver/dp/policy.hpp"
#include "solver/dp/query.hpp"
#include "solver/game/state_space.hpp"

namespace oddsmith {

struct ProposedMixes {
  Policy policy;
  double gap = HUGE_VAL;  // about the most by which the two players' guarantees differ, at any state
};

// In doubles. It is fast, but may stall short of the value. Throws InputError if play can be endless in a
// game that must end.
ProposedMixes search_mixes(const Graph& graph, const StateSpace& space, std::optional<std::size_t> objective,
                           const Query& query);

// In long fractions, for as long as a small amount of work allows. It looks for mixes whose guarantees meet,
// or failing that, come within the width of bounds. Throws InputError if some payoff is negative, and the
// mixes that end play fall short of those that do not.
Policy refine_mixes(const Graph& graph, const StateSpace& space, std::optional<std::size_t> objective,
                    const Query& query, ProposedMixes proposed);

// The first convergent of the continued fraction that is as near as rounding, if one comes soon.
std::optional<Rational> simple_fraction_near(double x);

// The mix in simple fractions, if it is as good as one. Guarantees can meet only then. And a weight that is
// mere rounding would be a leak, which the opponent could wait for.
Mix simplified(const Mix& mix);

}  // namespace oddsmith
