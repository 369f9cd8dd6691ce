#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "solver/game/state_space.hpp"

namespace oddsmith {

// One cycle of a graph, with its states numbered afresh: their places, 0 to size() - 1.
class Component {
 public:
  static constexpr std::uint32_t outside = UINT32_MAX;

  // For each place, the one edge that is taken there, or one of these.
  using Restriction = std::vector<std::uint32_t>;
  static constexpr std::uint32_t any_edge = UINT32_MAX;
  static constexpr std::uint32_t no_edge = UINT32_MAX - 1;

  Component(const Graph& graph, const Cycle& cycle);

  const Graph& graph() const { return *graph_; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(cycle_->size()); }
  StateId state(std::uint32_t place) const { return (*cycle_)[place]; }
  std::span<const Edge> edges(std::uint32_t place) const { return graph_->edges(state(place)); }

  // Where each of the place's edges leads: a place, or `outside`.
  std::span<const std::uint32_t> targets(std::uint32_t place) const {
    return {targets_.data() + starts_[place], targets_.data() + starts_[place + 1]};
  }

  struct Step {
    std::uint32_t source;
    std::uint32_t target;
    const Weight& weight;
    const Weight& total;
  };

  // Calls `visit` with each step that can be taken, where every choice is restricted to one edge. A place
  // with no_edge leads outside. An empty restriction suits a cycle without choices.
  void visit_steps(const Restriction& taken, const std::function<void(const Step&)>& visit) const;

  bool is_closed() const;

  // The places from which the players, choosing together where they are not restricted, can keep play
  // inside for ever, whatever chance does.
  std::vector<bool> trap(const Restriction& taken) const;

 private:
  const Graph* graph_;
  const Cycle* cycle_;
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> targets_;
};

// Throws InputError, naming a state, if a simultaneous state lies on a cycle, or if a payoff is negative
// although play can go on for ever.
void require_solvable_cycles(const Graph& graph, const StateSpace& space);

}  // namespace oddsmith
