// A game's reachable states, numbered, with no trace left of the game's own types.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "solver/game/node.hpp"
#include "solver/game/numbering.hpp"

namespace oddsmith {

using StateId = std::uint32_t;

enum class Kind : std::uint8_t { terminal, chance, max_choice, min_choice, simultaneous };

struct Edge {
  StateId target;
  std::uint32_t label;
};

// States that can all reach each other: a strongly connected component with at least one edge. They
// are in the order in which a depth-first search left them, so most edges lead to an earlier one.
using StrongComponent = std::vector<StateId>;

// The states whose longest way to the end of play is equally long, a whole cycle counting as one step.
// Every edge leads to a lower layer, or stays within a cycle. Layer 0 is the terminal states.
struct Layer {
  std::span<const StateId> states;  // those on no cycle
  std::span<const StrongComponent> cycles;
};

class Graph {
 public:
  std::size_t size() const { return vertices_.size(); }
  std::size_t edge_count() const { return edges_.size(); }
  Kind kind(StateId state) const { return static_cast<Kind>(vertices_[state].kind); }
  bool is_choice(StateId state) const {
    return kind(state) == Kind::max_choice || kind(state) == Kind::min_choice;
  }

  // A simultaneous state has none stored: its StateSpace is asked again.
  std::span<const Edge> edges(StateId state) const {
    return {edges_.data() + vertices_[state].first_edge, vertices_[state].edge_count};
  }
  // The position of a state's first edge among all edges.
  std::size_t first_edge(StateId state) const { return vertices_[state].first_edge; }
  const Weight& weight(Edge edge) const { return labels_[edge.label].weight; }
  const Measures& measures(Edge edge) const { return labels_[edge.label].measures; }

  // Each of these is for states of one kind.
  const Weight& total_weight(StateId state) const { return totals_[vertices_[state].detail]; }
  const Terminal& terminal(StateId state) const { return terminals_[vertices_[state].detail]; }
  const Simultaneous& simultaneous(StateId state) const { return simultaneous_[vertices_[state].detail]; }

  const std::vector<Terminal>& terminals() const { return terminals_; }
  std::span<Terminal> terminals() { return terminals_; }
  std::size_t simultaneous_count() const { return simultaneous_.size(); }
  std::size_t most_measures() const;  // on any one step
  bool has_decisions() const { return has_choices_ || !simultaneous_.empty(); }

  const std::vector<StateId>& roots() const { return roots_; }
  const std::vector<StrongComponent>& cycles() const { return cycles_; }
  std::size_t layer_count() const { return layer_starts_.size() - 1; }
  Layer layer(std::size_t height) const;
  std::uint32_t height(StateId state) const { return heights_[state]; }

  bool is_on_cycle(StateId state) const { return !places_.empty() && places_[state] != no_place; }
  // For a state on a cycle, its position there.
  std::uint32_t place(StateId state) const { return places_[state]; }

  // Calls `visit` with each state of a layer that is on no cycle. They lie scattered in memory, so what
  // the next few will need is fetched meanwhile, their successors' entries in `by_state` included.
  template <class Entry, class Visit>
  void visit_layer(std::size_t height, const std::vector<Entry>& by_state, const Visit& visit) const {
    constexpr std::size_t ahead = 3;
    const std::size_t end = layer_starts_[height + 1];
    for (std::size_t at = layer_starts_[height]; at < end; ++at) {
      if (at + 3 * ahead < end) __builtin_prefetch(&vertices_[by_layer_[at + 3 * ahead]]);
      if (at + 2 * ahead < end) __builtin_prefetch(edges(by_layer_[at + 2 * ahead]).data());
      if (at + ahead < end && !by_state.empty()) {
        __builtin_prefetch(&by_state[by_layer_[at + ahead]]);
        for (const Edge edge : edges(by_layer_[at + ahead])) {
          __builtin_prefetch(&vertices_[edge.target]);
          __builtin_prefetch(&by_state[edge.target]);
        }
      }
      visit(by_layer_[at]);
    }
  }

  // Building. A state's edges are added first; the call that gives its kind then takes them all.
  void reserve(std::size_t states);
  void add_edge(StateId target, const Weight& weight, const Measures& measures);
  void set(StateId state, Kind kind);
  void set(StateId state, Terminal terminal);
  void set(StateId state, Simultaneous simultaneous);
  // Until they are set, the states that this adds are the first terminal state over again.
  void extend(std::size_t size) { vertices_.resize(std::max(size, vertices_.size())); }
  void arrange(std::vector<StateId> roots, std::vector<std::uint32_t> heights,
               std::vector<StrongComponent> cycles);

  // The states whose values are wanted, where those are fewer than were explored from.
  void set_roots(std::vector<StateId> roots) { roots_ = std::move(roots); }

  // Gives each state of a finished graph the number at its position.
  void renumber(std::span<const StateId> numbers);

 private:
  static constexpr std::uint32_t no_place = UINT32_MAX;

  struct Vertex {
    std::uint32_t first_edge = 0;
    std::uint32_t edge_count = 0;
    std::uint32_t detail : 29 = 0;  // a position in totals_, terminals_ or simultaneous_
    std::uint32_t kind : 3 = 0;
  };

  // Most edges repeat a few labels, which are therefore stored once.
  struct Label {
    Weight weight;
    Measures measures;

    bool operator==(const Label&) const = default;
    std::uint64_t hash() const;
  };
  struct LabelView;

  void close(StateId state, Kind kind, std::size_t detail);

  std::vector<Vertex> vertices_;
  std::vector<Edge> edges_;
  RecurringNumbering<Label> labels_;
  RecurringNumbering<Weight> totals_;
  std::vector<Terminal> terminals_;
  std::vector<Simultaneous> simultaneous_;
  bool has_choices_ = false;

  std::size_t first_open_edge_ = 0;
  Weight open_total_;
  std::array<std::uint32_t, 8> last_labels_{};  // by an edge's position in its state
  std::uint32_t last_total_ = 0;

  std::vector<StateId> roots_;
  std::vector<std::uint32_t> heights_;
  std::vector<StateId> by_layer_;
  std::vector<std::uint32_t> layer_starts_;
  std::vector<StrongComponent> cycles_;  // lowest first
  std::vector<std::uint32_t> places_;    // empty without cycles
};

}  // namespace oddsmith
