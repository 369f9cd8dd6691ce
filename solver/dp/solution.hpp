// The solver's face: solve(game), or a Solution where the strategies or several starts are wanted.
#pragma once

#include <memory>
#include <span>

#include "solver/dp/evaluation.hpp"
#include "solver/game/explore.hpp"

namespace oddsmith {

template <Game G>
class Solution {
  static_assert(!HasViews<G>, "a game with views needs solver/hidden/solution.hpp");

 public:
  using State = typename G::State;
  using States = StatesOf<G, CanForgetStates<G>>;

  // All the starts share one memo. With none given, there is one: the game's own.
  explicit Solution(G game, const Query& query = {}, std::span<const State> starts = {})
      : states_(std::move(game)),
        graph_(explore_game(states_, query.limits, query.monitor(), starts)),
        evaluation_(graph_, states_, states_.game().schema(), query) {}

  Solution(const Solution&) = delete;
  Solution& operator=(const Solution&) = delete;

  Answer answer(std::size_t start = 0) { return evaluation_.answer(start); }

  // The optimal play in a state that can be reached: the move at a Choice, the mixes where Simultaneous.
  std::uint32_t move(const State& state) const { return policy().moves.at(states_.find(state).value()); }
  const MixedPlay& play(const State& state) const { return policy().play(states_.find(state).value()); }

  // The payoff from a state that can be reached. At a Choice: the payoff after each move, and the optimal
  // moves, the strategy's own first. Under bounds, those are all that are not proven worse.
  Worth value(const State& state) { return evaluation_.value(states_.find(state).value()); }
  std::vector<Worth> move_values(const State& state) {
    return evaluation_.move_values(states_.find(state).value());
  }
  std::vector<std::uint32_t> best_moves(const State& state) {
    return evaluation_.best_moves(states_.find(state).value());
  }

  const G& game() const { return states_.game(); }
  const States& states() const { return states_; }
  const Graph& graph() const { return graph_; }
  const Policy& policy() const { return evaluation_.policy(); }
  Evaluation& evaluation() { return evaluation_; }

 private:
  States states_;
  Graph graph_;
  Evaluation evaluation_;
};

template <Game G>
Answer solve(G game, const Query& query = {}) {
  return Solution<G>(std::move(game), query).answer();
}

}  // namespace oddsmith
