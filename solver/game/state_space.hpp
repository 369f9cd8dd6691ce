// The one place that knows a game's own types. Everything after it works on numbered states.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "solver/game/game.hpp"
#include "solver/game/graph.hpp"

namespace oddsmith {

// What explore() walks. States are numbered 0, 1, 2... as they are first met.
class Explorable {
 public:
  virtual ~Explorable() = default;

  virtual std::size_t size() const = 0;
  virtual std::size_t expected_size() const { return 0; }  // in the end, where that can be foreseen

  // Adds the state's node to the graph, numbering its successors.
  virtual void describe(StateId state, Graph& graph) = 0;

  // Numbers the successors in one row of a simultaneous state.
  virtual void discover_row(StateId /*state*/, int /*row*/, std::span<StateId> /*successors*/) {}
};

// What evaluation still asks of a game once it is explored. Safe to call from several threads.
class StateSpace {
 public:
  virtual ~StateSpace() = default;

  // These give the first successors of a row or a column: as many as there is room for.
  virtual void row(StateId /*state*/, int /*row*/, std::span<StateId> /*successors*/) const {}
  virtual void column(StateId /*state*/, int /*column*/, std::span<StateId> /*successors*/) const {}
  virtual std::optional<StateId> mirror(StateId /*state*/) const { return std::nullopt; }  // see HasMirror
  virtual std::string name(StateId state) const = 0;
};

// The states that have a number and have not been described yet. A depth-first search takes them nearly last
// in, first out, so they are few.
template <class State>
class Undescribed {
 public:
  std::size_t size() const { return count_; }
  void push_back(const State& state) { waiting_.push_back({state, static_cast<StateId>(count_++), false}); }

  State take(StateId id) {
    // The numbers rise, so it is no further from the end than its number is.
    const std::size_t reach = std::min<std::size_t>(waiting_.size(), waiting_.back().id - id + 1);
    auto at = waiting_.end() - static_cast<std::ptrdiff_t>(reach);
    if (at->id != id) at = std::ranges::lower_bound(at, waiting_.end(), id, {}, &Entry::id);
    at->is_taken = true;
    State state = std::move(at->state);
    while (!waiting_.empty() && waiting_.back().is_taken) waiting_.pop_back();
    return state;
  }

 private:
  struct Entry {
    State state;
    StateId id;
    bool is_taken;
  };

  std::vector<Entry> waiting_;
  std::size_t count_ = 0;
};

// Whether a solved game is never asked for the state behind a number.
template <class G>
concept CanForgetStates = HasDenseIndex<G> && !HasSimultaneousMoves<G> && !HasStateNames<G>;

template <Game G, bool forgets_states = false>
class StatesOf final : public Explorable, public StateSpace {
  static_assert(
      HasViews<G> || !NamesView<G>,
      "a game's `view` must be public, const or static, take (const State&, oddsmith::Player), and return "
      "a value that has ==; or else the game would be solved with everything seen. Rename a member "
      "that is no view");

 public:
  using State = typename G::State;

  explicit StatesOf(G game) : game_(std::move(game)) {
    if constexpr (HasDenseIndex<G>) dense_.assign(game_.index_size(), unnumbered);
  }

  const G& game() const { return game_; }
  const State& state(StateId id) const { return states_[id]; }
  std::size_t size() const override { return states_.size(); }
  std::size_t expected_size() const override { return HasSimultaneousMoves<G> ? 0 : dense_.size(); }

  StateId number(const State& state) {
    if constexpr (HasDenseIndex<G>) {
      StateId& id = dense_[game_.index(state)];
      if (id == unnumbered) [[unlikely]] {
        id = static_cast<StateId>(states_.size());
        states_.push_back(state);
      }
      return id;
    } else {
      return states_.number(state);
    }
  }

  std::optional<StateId> find(const State& state) const {
    const StateId id = known(state);
    return id == unnumbered ? std::nullopt : std::optional(id);
  }

  // Numbers the states again in the order of their index, and returns each one's new number.
  std::vector<StateId> sort_by_index() requires HasDenseIndex<G> {
    std::vector<StateId> numbers(states_.size());
    std::vector<State> sorted;
    sorted.reserve(states_.size());
    for (StateId& id : dense_) {
      if (id == unnumbered) continue;
      numbers[id] = static_cast<StateId>(sorted.size());
      sorted.push_back(states_[id]);
      id = numbers[id];
    }
    states_ = std::move(sorted);
    return numbers;
  }

  void describe(StateId id, Graph& graph) override {
    Node<State> node = game_.node(described(id));
    std::visit([this, id, &graph](auto& alternative) { this->add(id, std::move(alternative), graph); }, node);
  }

  void discover_row(StateId id, int row, std::span<StateId> successors) override {
    if (fill<true>(id, row, successors) != unnumbered) return;
    if constexpr (HasSimultaneousMoves<G>) {
      for (int column = 0; column < std::ssize(successors); ++column) {
        if (successors[column] == unnumbered)
          successors[column] = number(game_.after(states_[id], row, column));
      }
    }
  }

  void row(StateId id, int row, std::span<StateId> successors) const override {
    fill<true>(id, row, successors);
  }
  void column(StateId id, int column, std::span<StateId> successors) const override {
    fill<false>(id, column, successors);
  }

  std::optional<StateId> mirror(StateId id) const override {
    if constexpr (HasMirror<G>) {
      if (const std::optional<State> other = game_.with_players_exchanged(states_[id])) return find(*other);
    }
    return std::nullopt;
  }

  std::string name(StateId id) const override {
    if constexpr (HasStateNames<G>) return game_.name(states_[id]);
    return std::to_string(id);
  }

 private:
  static constexpr StateId unnumbered = UINT32_MAX;

  decltype(auto) described(StateId id) {
    if constexpr (forgets_states) {
      return states_.take(id);
    } else {
      return std::as_const(states_)[id];
    }
  }

  StateId known(const State& state) const {
    if constexpr (HasDenseIndex<G>) {
      return dense_[game_.index(state)];
    } else {
      return states_.find(state).value_or(unnumbered);
    }
  }

  // Looks up one row or column, and returns the highest number in it.
  template <bool is_row>
  StateId fill(StateId id, int move, std::span<StateId> successors) const {
    if constexpr (HasSimultaneousMoves<G>) {
      return fill<is_row>(states_[id], move, successors.data(), static_cast<int>(successors.size()));
    } else {
      throw std::invalid_argument("a game with simultaneous moves needs after(state, row, column)");
    }
  }

  // The solver's hottest loop. `restrict` lets the compiler lift out all that does not depend on the reply.
  template <bool is_row>
  [[gnu::noinline]] StateId fill(const State& from, int move, StateId* __restrict successors,
                                 int replies) const {
    StateId highest = 0;
    for (int reply = 0; reply < replies; ++reply) {
      successors[reply] = known(is_row ? game_.after(from, move, reply) : game_.after(from, reply, move));
      highest = std::max(highest, successors[reply]);
    }
    return highest;
  }

  void add(StateId id, Terminal&& terminal, Graph& graph) { graph.set(id, std::move(terminal)); }
  void add(StateId id, Simultaneous&& moves, Graph& graph) { graph.set(id, std::move(moves)); }

  void add(StateId id, Chance<State>&& chance, Graph& graph) {
    for (const Branch<State>& branch : chance.branches) {
      if (branch.weight.is_zero()) continue;
      graph.add_edge(number(branch.next), branch.weight, branch.measures);
    }
    graph.set(id, Kind::chance);
  }

  void add(StateId id, Choice<State>&& choice, Graph& graph) {
    const Weight whole = 1;
    for (const Move<State>& move : choice.moves) graph.add_edge(number(move.next), whole, move.measures);
    graph.set(id, choice.player == Player::maximizer ? Kind::max_choice : Kind::min_choice);
  }

  G game_;
  using Listed = std::conditional_t<forgets_states, Undescribed<State>, std::vector<State>>;
  std::conditional_t<HasDenseIndex<G>, Listed, Numbering<State>> states_;
  std::vector<StateId> dense_;
};

}  // namespace oddsmith
