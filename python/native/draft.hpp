// A graph in the making, for a game that is written in Python, with the user's own objects behind its moves.
//
// A vertex is one of the user's states, an ending, or a draw or decision on the way from a state to the next.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "python/native/shares.hpp"
#include "solver/game/graph.hpp"
#include "solver/hidden/views.hpp"

namespace oddsmith::python {

// A way on from a vertex.
struct Arc {
  StateId target = 0;
  std::uint32_t counted = 0;  // the number that the draft gave its measures

  auto operator<=>(const Arc&) const = default;
};

// The arcs of a draw, each with its share.
struct Branches {
  std::vector<Arc> arcs;
  Shares shares;

  void add(Arc arc, const Share& share) {
    arcs.push_back(arc);
    shares.add(share);
  }
  void clear() {
    arcs.clear();
    shares.clear();
  }
};

class Draft {
 public:
  // The moves that a player is offered. Most decisions repeat a few.
  struct Menu {
    py::object moves;                       // as the user listed them
    std::vector<std::uint32_t> positions;   // of the distinct moves among those
    bool is_of_values;                      // so that all menus that are alike have the same positions
    std::vector<hidden::MoveId> numbers{};  // of the same, once a player with a view is offered them
  };

  // A simultaneous vertex has two in a row, the row's and the column's.
  struct Decision {
    StateId vertex;
    std::uint32_t menu;
    hidden::ViewId view;
    bool follows_draws;  // even if they were certain, and so have no vertex
  };

  static constexpr std::uint32_t absent = UINT32_MAX;

  Draft() { counted_.number({}); }

  StateId inner_vertex() { return new_vertex(in_hand_); }
  std::uint32_t number_of(const Measures& counted);
  const Menu& add_decision(StateId vertex, py::handle moves, py::handle view,
                           Nature merged = Nature::changeable, bool follows_draws = false);
  void set_draw(StateId vertex, const Branches& branches);
  void set_choice(StateId vertex, Player player, std::span<const Arc> arcs);
  void set_terminal(StateId vertex, Terminal terminal) { graph_->set(vertex, std::move(terminal)); }

  std::size_t vertex_count() const { return places_.size(); }
  std::uint32_t state_of(StateId vertex) const { return places_.at(vertex).state; }
  const std::vector<Decision>& decisions() const { return decisions_; }
  const Menu& menu_of(const Decision& decision) const { return menus_[decision.menu]; }
  std::optional<hidden::Sight> sight_at(StateId vertex, bool of_column = false) const;
  std::size_t view_count() const { return views_.size(); }
  py::object view(hidden::ViewId number) const { return views_[number].object; }
  py::object move(hidden::MoveId number) const { return moves_[number].object; }

 protected:
  StateId new_vertex(std::uint32_t state) {
    places_.push_back({state});
    return places_.size() - 1;
  }

  Graph* graph_ = nullptr;
  std::uint32_t in_hand_ = 0;  // the state that is being expanded

 private:
  struct Place {
    std::uint32_t state;  // the one that this vertex is, or was first met in
    std::uint32_t decision = absent;
  };

  struct Counted {
    Measures measures;

    bool operator==(const Counted& other) const { return measures == other.measures; }
    std::uint64_t hash() const { return hash_of_measures(measures); }
  };

  std::uint32_t menu_number(py::handle moves, Nature merged);

  std::vector<Place> places_;
  Numbering<Counted> counted_;
  std::vector<std::pair<Arc, Weight>> merged_;
  std::vector<Decision> decisions_;
  Numbering<Key> menu_keys_;
  std::vector<std::uint32_t> first_menus_;  // of each key
  std::vector<Menu> menus_;
  Numbering<ViewKey> views_;
  Numbering<Key> moves_;
};

}  // namespace oddsmith::python
