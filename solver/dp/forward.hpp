// The answer from one start of a chain, by letting probability flow to the endings.
#pragma once

#include <optional>
#include <vector>

#include "solver/dp/answer.hpp"
#include "solver/dp/chain.hpp"
#include "solver/dp/query.hpp"

namespace oddsmith {

struct ForwardPlan {
  std::vector<std::size_t> measures;  // those to follow
  // Whether the ways to a state are kept apart by what they have counted, which needs a chain without cycles.
  // If not, a state holds one number.
  bool apart = false;
  std::optional<int> given{};  // the means and distributions count only play that ends so
  bool distributions = false;
  bool joint = false;
};

struct Forwarded {
  Answer answer;
  // By measure: whether ways that counted it differently were added up. Its distribution and its part in the
  // joint distribution are then wrong, and so is its mean under `given`.
  std::vector<bool> merged;
};

// Several measures that are kept apart have too many combinations. This never leaves the solver.
struct TooManyCombinations : std::exception {};

// A chain with cycles must be flat. A mean leaves out what is counted in play that never ends.
Forwarded forward(const Chain& chain, StateId start, const Schema& schema, const ForwardPlan& plan,
                  NumberSystem system, const Query& query);

std::vector<std::size_t> all_measures(const Schema& schema);

}  // namespace oddsmith
