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

  Component(const Graph& graph, const StrongComponent& cycle);

  const Graph& graph() const { return *graph_; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(cycle_->size()); }
  StateId state(std::uint32_t place) const { return (*cycle_)[place]; }
  Kind kind(std::uint32_t place) const { return graph_->kind(state(place)); }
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
  bool has_choices() const;
  std::size_t edge_count() const { return targets_.size(); }

  // What an edge is to attractor().
  enum class Role : std::uint8_t { barred, open, goal };
  using Roles = std::function<Role(std::uint32_t place, std::uint32_t edge)>;

  // The places from which play can be made to take a goal edge with some probability, on open edges inside.
  // Where `resists(kind)`, every edge that is not barred must lead there; elsewhere one will do, and is
  // written to `moves`. Those moves close no ring.
  std::vector<bool> attractor(const Roles& role, const std::function<bool(Kind)>& resists,
                              std::vector<std::uint32_t>* moves = nullptr) const {
    return attract(role, resists, moves, false);
  }

  // The same, but a choice keeps the move that it has in `moves` if it can. Where one has to change, it is
  // the one that the search left first, to its first move that will do.
  std::vector<bool> attract_with_fewest_changes(const Roles& role, const std::function<bool(Kind)>& resists,
                                                std::vector<std::uint32_t>& moves) const {
    return attract(role, resists, &moves, true);
  }

 private:
  std::vector<bool> attract(const Roles& role, const std::function<bool(Kind)>& resists,
                            std::vector<std::uint32_t>* moves, bool keeps_moves) const;

  const Graph* graph_;
  const StrongComponent* cycle_;
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> targets_;
};

// By state: whether an edge from another layer leads to it, or play starts there.
std::vector<bool> entries_of(const Graph& graph, std::span<const StateId> starts);

}  // namespace oddsmith
