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
StrategyPair find_equilibrium(const Graph& graph, const StateSpace& space, Views& views, const Schema& schema,
                              const Query& query);

// The answer with its information sets.
Answer named_answer(const StrategyPair& pair, const Views& views, const Limits& limits);

}  // namespace oddsmith::hidden
