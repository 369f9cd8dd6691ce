// The model of a step or a node function. Only exploring calls the user's function: the engine then has all
// it needs here, and runs without the GIL.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "python/native/draft.hpp"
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

class States final : public Draft, public Explorable, public Model {
 public:
  // Sets the vertex of a state, by asking the user's function.
  using Expand = std::function<void(StateId vertex, py::handle state)>;

  States();

  // `guard` is a Guard of _guard.py, which may raise an exception.
  void explore(py::handle start, Expand expand, std::size_t max_states, py::handle guard);

  // For `expand`.
  void note_run();  // after each
  StateId vertex_of(py::handle state_or_outcome);
  void count(py::handle measure, py::handle amount, Measures& counted);
  Measures measures_of(py::handle node);
  Terminal terminal_of(py::handle outcome);
  void set_simultaneous(StateId vertex, Simultaneous moves, std::vector<StateId> cells);

  // For the engine.
  std::size_t size() const override { return vertex_count(); }
  void describe(StateId vertex, Graph& graph) override;
  void discover_row(StateId vertex, int move, std::span<StateId> cells) override { row(vertex, move, cells); }
  void row(StateId vertex, int move, std::span<StateId> cells) const override;
  void column(StateId vertex, int move, std::span<StateId> cells) const override;
  std::string name(StateId vertex) const override;
  std::optional<hidden::Sight> sight(StateId vertex, Player player) override;
  std::string view_name(hidden::ViewId number) const override;
  std::string move_name(hidden::MoveId number) const override;
  const Graph& graph() const override { return explored_; }
  Schema schema() const override;
  bool has_payoffs() const override { return has_payoffs_; }
  bool hides_information() const override { return view_count() > 0; }
  std::vector<NamedDecision> named_decisions() const override { return named_; }

  // A step must be run again to name its decisions, so that waits until they are to be shown.
  void name_decisions(std::vector<NamedDecision> named) { named_ = std::move(named); }

  // For the user.
  std::size_t state_count() const { return states_.size(); }
  py::object state(std::uint32_t number) const { return states_[number].object; }
  py::object state_in_hand() const { return state(in_hand_); }
  py::object state_at(StateId vertex) const { return state(state_of(vertex)); }
  std::optional<StateId> find(py::handle state) const;
  std::vector<StateId> find_equal(py::handle value);            // by Python's ==
  std::span<const Decision> decisions_in(StateId state) const;  // in the order in which its paths meet them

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

  Expand expand_;
  py::handle guard_;
  const Tripwire* tripwire_ = nullptr;  // the guard's
  std::shared_ptr<Aliasing> aliasing_;
  Graph explored_;
  std::vector<NamedDecision> named_;
  std::size_t max_states_ = 0;
  std::uint64_t runs_ = 0;
  std::uint64_t run_to_inspect_ = 1;
  py::object inspect_state_;  // if the state in hand can be changed
  bool has_payoffs_ = false;

  Numbering<State> states_;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> by_hash_;  // the states, once find_equal() needs them
  Names outcomes_;
  Names measures_;
  Numbering<Key> endings_;                    // each an outcome's name and payoff
  Numbering<std::uint64_t> counted_endings_;  // each an ending and its measures
  std::vector<StateId> ending_vertices_;
  Numbering<StateId> simultaneous_;
  std::vector<Table> tables_;
};

}  // namespace oddsmith::python
