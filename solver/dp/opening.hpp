// The seam for closed forms. Where a formula knows how the first long stretch of a game goes, it replaces
// the game's start by waves: wave n holds the states in which play leaves that stretch after n steps, with
// their probabilities over total()^n. The forward pass consumes each wave as it is produced.
#pragma once

#include <functional>
#include <vector>

#include "solver/dp/answer.hpp"
#include "solver/dp/query.hpp"
#include "solver/game/explore.hpp"

namespace oddsmith {

class Waves {
 public:
  using Emit = std::function<void(std::size_t entry, const Integer& numerator)>;

  virtual ~Waves() = default;

  virtual std::size_t count() const = 0;
  virtual Weight total() const = 0;

  // Produces the next wave, with the numerators of this and all later waves multiplied by `scale`.
  virtual void advance(const Integer& scale, const Emit& emit) = 0;
};

template <class State>
class Opening : public Waves {
 public:
  // The states of a wave (from 0), each with all that has been counted on the way to it.
  virtual std::vector<Move<State>> entries(std::size_t wave) const = 0;
};

// `graph` was explored from the entries of all waves. It has no decisions and no cycles.
Answer solve_opened(Graph graph, std::vector<std::vector<Move<StateId>>> entries, Waves& waves,
                    const Schema& schema, const Query& query);

// For a game of pure chance without cycles.
template <Game G>
Answer solve(G game, Opening<typename G::State>& opening, const Query& query = {}) {
  StatesOf<G> states(std::move(game));
  std::vector<std::vector<Move<StateId>>> entries(opening.count());
  std::vector<StateId> roots;
  for (std::size_t wave = 0; wave < entries.size(); ++wave) {
    for (auto& [state, counted] : opening.entries(wave)) {
      roots.push_back(states.number(state));
      entries[wave].push_back({roots.back(), std::move(counted)});
    }
  }
  return solve_opened(explore(states, std::move(roots), query.limits, query.monitor()), std::move(entries),
                      opening, states.game().schema(), query);
}

}  // namespace oddsmith
