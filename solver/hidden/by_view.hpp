// Strategies that go only by what a player is shown now, and do as well as if everything were seen.
//
// Where both players have one, it solves the game with hidden information too, even one with cycles.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "solver/dp/evaluation.hpp"
#include "solver/hidden/views.hpp"

namespace oddsmith::hidden {

struct MixesByView {
  std::vector<Mix> mixes;
  // If none were found: two states with one view, which need different moves.
  std::optional<std::pair<StateId, StateId>> confused;
};

// `open` has solved the game with everything seen, in exact numbers. `views` has an entry for each state.
// Choices with one view have one player, and the same moves in the same order.
//
// Each mix is proven to guarantee the open game's value against an opponent who sees everything. Merely to
// reach that value against the other's mix would not do: two blind players of matching pennies can.
MixesByView mixes_by_view(Evaluation& open, std::span<const ViewId> views, const Schema& schema,
                          const Query& query);

}  // namespace oddsmith::hidden
