// A game with hidden information, solved. This is the entry for a game whose types are known only at run
// time: explore() it from one root, and say through Views what its players see.
#pragma once

#include <vector>

#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"
#include "solver/game/state_space.hpp"
#include "solver/hidden/behaviour.hpp"

namespace oddsmith::hidden {

struct StrategyPair {
  Answer answer;  // without its information sets, which cost names
  Behaviour maximizer;
  Behaviour minimizer;

  const Behaviour& of(Player player) const { return player == Player::maximizer ? maximizer : minimizer; }
};

// The payoff is what each strategy is proven to guarantee: exact, unless the query asks for bounds or the
// game is so badly scaled that the search stalls. All else in the answer is what comes of playing the two.
// With detours, a strategy also says what to do once its player has strayed from it. Any move would do there,
// and the one that it gives is a best reply to the other's strategy.
StrategyPair find_equilibrium(const Graph& graph, const StateSpace& space, Views& views, const Schema& schema,
                              const Query& query, bool with_detours = false);

// The answer with its information sets.
Answer named_answer(const StrategyPair& pair, const Views& views, const Limits& limits);

}  // namespace oddsmith::hidden
