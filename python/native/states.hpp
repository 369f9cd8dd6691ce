// The graph of a game that is written in Python, and the user's own objects behind its numbers.
//
// A vertex is one of the user's states, an outcome, or a draw or decision inside a step. Only exploring calls
// the user's function: the engine then has all it needs here, and runs without the GIL.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "python/native/shares.hpp"
#include "python/native/tripwire.hpp"
#include "solver/game/limits.hpp"
#include "solver/model/model.hpp"

namespace oddsmith::python {

// The members of the Python class Node, by position, and its kinds.
namespace node_member {
enum : std::uint8_t { kind, ways, moves, measures, sees };
}
enum class NodeKind : std::uint8_t { outcome, chance, weighted, maximize, minimize, simultaneous };

inline bool is_node(py::handle object) { return py::type::handle_of(object).is(classes().node); }
inline NodeKind kind_of(py::handle node) {
  return static_cast<NodeKind>(PyLong_AsLong(items_of(node)[node_member::kind]));
}

// A way on from a vertex.
struct Arc {
  StateId target = 0;
  std::uint32_t counted = 0;  // the number that States gave its measures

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

class States final : public Explorable, public Model {
 public:
  // Sets the vertex of a state, by asking the user's function.
  using Expand = std::function<void(StateId vertex, py::handle state)>;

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

  States();

  // `guard` is a Guard of _guard.py, which may raise an exception.
  void explore(py::handle start, Expand expand, std::size_t max_states, py::handle guard);

  // For `expand`.
  void note_run();  // after each
  StateId vertex_of(py::handle state_or_outcome);
  StateId inner_vertex();
  void count(py::handle measure, py::handle amount, Measures& counted);
  std::uint32_t number_of(const Measures& counted);
  Measures measures_of(py::handle node);
  Terminal terminal_of(py::handle outcome);
  const Menu& add_decision(StateId vertex, py::handle moves, py::handle view,
                           Nature merged = Nature::changeable, bool follows_draws = false);
  void set_draw(StateId vertex, const Branches& branches);
  void set_choice(StateId vertex, Player player, std::span<const Arc> arcs);
  void set_simultaneous(StateId vertex, Simultaneous moves, std::vector<StateId> cells);
  void set_terminal(StateId vertex, Terminal terminal) { graph_->set(vertex, std::move(terminal)); }

  // For the engine.
  std::size_t size() const override { return places_.size(); }
  void describe(StateId vertex, Graph& graph) override;
  void discover_row(StateId vertex, int move, std::span<StateId> cells) override { row(vertex, move, cells); }
  void row(StateId vertex, int move, std::span<StateId> cells) const override;
  void column(StateId vertex, int move, std::span<StateId> cells) const override;
  std::string name(StateId vertex) const override;
  std::optional<hidden::Sight> sight(StateId vertex, Player player) override;
  std::string view_name(hidden::ViewId view) const override { return view_names_[view]; }
  std::string move_name(hidden::MoveId move) const override { return move_names_[move]; }
  const Graph& graph() const override { return explored_; }
  Schema schema() const override;
  bool has_payoffs() const override { return has_payoffs_; }
  bool hides_information() const override { return views_.size() > 0; }
  std::vector<NamedDecision> named_decisions() const override { return named_; }

  // A step must be run again to name its decisions, so that waits until they are to be shown.
  void name_decisions(std::vector<NamedDecision> named) { named_ = std::move(named); }

  // For the user.
  std::size_t state_count() const { return states_.size(); }
  py::object state(std::uint32_t number) const { return states_[number].object; }
  py::object state_in_hand() const { return state(in_hand_); }
  py::object state_at(StateId vertex) const { return state(places_.at(vertex).state); }
  std::optional<StateId> find(py::handle state) const;
  std::vector<StateId> find_equal(py::handle value);  // by Python's ==
  const std::vector<Decision>& decisions() const { return decisions_; }
  std::span<const Decision> decisions_in(StateId state) const;  // in the order in which its paths meet them
  const Menu& menu_of(const Decision& decision) const { return menus_[decision.menu]; }
  py::object view(hidden::ViewId number) const { return views_[number].object; }
  py::object move(hidden::MoveId number) const { return moves_[number].object; }

 private:
  struct State : Key {
    using Key::Key;

    mutable StateId vertex = absent;
    mutable std::uint32_t first_decision = absent;  // once it is expanded
    mutable const Aliasing* aliasing = nullptr;     // if that matters in it

    bool operator==(const State& other) const {
      const Aliasing* rule = aliasing != nullptr ? aliasing : other.aliasing;
      return rule != nullptr ? rule->is_same_in(object.ptr(), other.object.ptr()) : Key::operator==(other);
    }
  };

  struct Place {
    std::uint32_t state;  // the one that this vertex is, or was first met in
    std::uint32_t decision = absent;
  };

  struct Counted {
    Measures measures;

    bool operator==(const Counted& other) const { return measures == other.measures; }
    std::uint64_t hash() const;
  };

  // Where a simultaneous vertex leads, row by row.
  struct Table {
    std::size_t columns;
    std::vector<StateId> cells;
  };

  // The names of the outcomes, or of the measures.
  struct Names {
    const char* role;
    std::size_t limit;
    Numbering<std::string> texts{};
    Numbering<Key> keys{};
    std::vector<std::uint32_t> numbers{};  // of the keys' texts

    std::uint32_t number(py::handle name);
  };

  void expand(std::uint32_t state);
  StateId ending_vertex(py::handle outcome);
  std::uint32_t menu_number(py::handle moves, Nature merged);

  Expand expand_;
  py::handle guard_;
  const Tripwire* tripwire_ = nullptr;  // the guard's
  std::shared_ptr<Aliasing> aliasing_;
  Graph* graph_ = nullptr;  // while it is being built
  Graph explored_;
  std::vector<NamedDecision> named_;
  std::size_t max_states_ = 0;
  std::uint64_t runs_ = 0;
  std::uint64_t run_to_inspect_ = 1;
  py::object inspect_state_;  // if the state in hand can be changed
  bool has_payoffs_ = false;
  std::uint32_t in_hand_ = 0;
  std::vector<std::pair<Arc, Weight>> merged_;

  Numbering<State> states_;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> by_hash_;  // the states, once find_equal() needs them
  std::vector<Place> places_;
  Names outcomes_;
  Names measures_;
  Numbering<Counted> counted_;
  Numbering<Key> endings_;                    // each an outcome's name and payoff
  Numbering<std::uint64_t> counted_endings_;  // each an ending and its measures
  std::vector<StateId> ending_vertices_;
  std::vector<Decision> decisions_;
  Numbering<Key> menu_keys_;
  std::vector<std::uint32_t> first_menus_;  // of each key
  std::vector<Menu> menus_;
  Numbering<StateId> simultaneous_;
  std::vector<Table> tables_;
  Numbering<ViewKey> views_;
  Numbering<Key> moves_;
  std::vector<std::string> view_names_;
  std::vector<std::string> move_names_;
};

}  // namespace oddsmith::python
