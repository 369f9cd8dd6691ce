#include "python/native/states.hpp"

#include <algorithm>

#include "api/read/game/state_reader.hpp"
#include "solver/error.hpp"
#include "solver/game/explore.hpp"

namespace oddsmith::python {
namespace {

// This many states are expanded nearest first, so that outcomes and strategies are listed as play meets them.
// The rest follow the engine's depth-first search, which keeps neighbours close in memory.
constexpr std::size_t states_breadth_first = 1 << 16;

}  // namespace

std::uint32_t States::Names::number(py::handle name) {
  const Key key(name, role);
  if (const std::optional<std::uint32_t> known = keys.find(key)) return numbers[*known];
  numbers.push_back(api::number_name(texts, text_of(name), role, limit));
  keys.number(key);
  return numbers.back();
}

States::States() : outcomes_{"outcome", api::max_outcomes}, measures_{"measure", api::max_measures} {}

void States::explore(py::handle start, Expand expand, std::size_t max_states, py::handle guard) {
  expand_ = std::move(expand);
  max_states_ = max_states;
  guard_ = guard;
  tripwire_ = guard.attr("tripwire").cast<const Tripwire*>();
  aliasing_ = guard.attr("aliasing").cast<std::shared_ptr<Aliasing>>();
  explored_ = oddsmith::explore(*this, {vertex_of(start)}, {.max_states = most_states_ever});
  expand_ = nullptr;
  graph_ = nullptr;
}

void States::describe(StateId vertex, Graph& graph) {
  if (graph_ == nullptr) {
    graph_ = &graph;
    for (std::uint32_t state = 0; state < std::min(states_.size(), states_breadth_first); ++state)
      expand(state);
  }
  const std::uint32_t state = state_of(vertex);
  if (states_[state].first_decision == absent) expand(state);
}

void States::expand(std::uint32_t state) {
  in_hand_ = state;
  states_[state].first_decision = decisions().size();
  const py::object object = states_[state].object;
  if (nature_of(object.ptr()) == Nature::changeable) {
    require_shallow(object);
    inspect_state_ = call(guard_.attr("enter"), object);
  }
  expand_(states_[state].vertex, object);
  if (std::exchange(inspect_state_, {})) call(guard_.attr("leave"));
}

void States::note_run() {
  if (inspect_state_) call(inspect_state_);
  if (tripwire_->is_tripped()) call(guard_.attr("note_tripped"), state_in_hand());
  if (++runs_ < run_to_inspect_) return;
  run_to_inspect_ = call(guard_.attr("inspect"), py::int_(runs_), py::int_(states_.size()), state_in_hand())
                        .cast<std::uint64_t>();
}

StateId States::vertex_of(py::handle state_or_outcome) {
  if (is_node(state_or_outcome)) return ending_vertex(state_or_outcome);
  const std::uint32_t number = states_.number({state_or_outcome, "next state"});
  const State& state = states_[number];
  if (state.vertex != absent) return state.vertex;
  if (number >= max_states_) {
    throw LimitError(message("the game is past the limit of {} states", max_states_),
                     {"bound what grows", "count it as a measure", message("raise {max-states}")});
  }
  if (aliasing_->matters_in(state.object.ptr())) state.aliasing = aliasing_.get();
  return state.vertex = new_vertex(number);
}

StateId States::ending_vertex(py::handle outcome) {
  if (kind_of(outcome) != NodeKind::outcome)
    throw InputError("a node stands where a next state or an outcome is expected",
                     {"give it a state of its own"});
  const std::uint64_t ending = endings_.number({items_of(outcome)[node_member::ways], "outcome"});
  const std::uint32_t number = counted_endings_.number(ending << 32 | number_of(measures_of(outcome)));
  if (number == ending_vertices_.size())
    set_terminal(ending_vertices_.emplace_back(inner_vertex()), terminal_of(outcome));
  return ending_vertices_[number];
}

Terminal States::terminal_of(py::handle outcome) {
  const std::span<PyObject*> ending = items_of(items_of(outcome)[node_member::ways]);
  Terminal terminal{static_cast<int>(outcomes_.number(ending[0])), rational_of(ending[1], "a payoff"),
                    measures_of(outcome)};
  has_payoffs_ = has_payoffs_ || !is_instance(ending[1], classes().unstated);
  return terminal;
}

void States::count(py::handle measure, py::handle amount, Measures& counted) {
  const std::size_t m = measures_.number(measure);
  const std::int64_t step = amount ? whole_number_of(amount, "a measure's amount") : 1;
  if (counted.size() <= m) counted.resize(m + 1);
  const auto fits = [](std::int64_t sum) {
    return -api::max_measure_step <= sum && sum <= api::max_measure_step;
  };
  if (!fits(step) || !fits(counted[m] + step)) {
    throw LimitError(message("the measure '{}' is past the limit of {} a visit", measures_.texts[m],
                             api::max_measure_step),
                     {"choose a larger unit"});
  }
  counted[m] += step;
}

Measures States::measures_of(py::handle node) {
  Measures counted;
  const py::handle amounts = items_of(node)[node_member::measures];
  if (amounts.is_none()) return counted;
  if (!PyDict_Check(amounts.ptr()) && !py::hasattr(amounts, "keys"))
    throw InputError(message("measures must be a dict such as {}, not {}", "{\"turns\": 1}", brief(amounts)));
  for (const auto [measure, amount] : py::dict(py::reinterpret_borrow<py::object>(amounts)))
    count(measure, amount, counted);
  return counted;
}

void States::set_simultaneous(StateId vertex, Simultaneous moves, std::vector<StateId> cells) {
  simultaneous_.number(vertex);
  tables_.push_back({moves.columns, std::move(cells)});
  graph_->set(vertex, std::move(moves));
}

void States::row(StateId vertex, int move, std::span<StateId> cells) const {
  const Table& table = tables_[*simultaneous_.find(vertex)];
  for (std::size_t c = 0; c < cells.size(); ++c) cells[c] = table.cells[move * table.columns + c];
}

void States::column(StateId vertex, int move, std::span<StateId> cells) const {
  const Table& table = tables_[*simultaneous_.find(vertex)];
  for (std::size_t r = 0; r < cells.size(); ++r) cells[r] = table.cells[r * table.columns + move];
}

std::string States::name(StateId vertex) const {
  const WithGil held;
  return name_of(state_at(vertex));
}

std::optional<hidden::Sight> States::sight(StateId vertex, Player player) {
  return sight_at(vertex, player == Player::minimizer && simultaneous_.find(vertex));
}

std::string States::view_name(hidden::ViewId number) const {
  const WithGil held;
  return name_of(view(number));
}

std::string States::move_name(hidden::MoveId number) const {
  const WithGil held;
  return name_of(move(number));
}

Schema States::schema() const {
  Schema schema{outcomes_.texts.values(), measures_.texts.values(), true};
  schema.outcomes.emplace_back(never_ends);
  return schema;
}

std::optional<StateId> States::find(py::handle state) const {
  const std::optional<std::uint32_t> number = states_.find({state, "state"});
  return number ? std::optional(states_[*number].vertex) : std::nullopt;
}

std::vector<StateId> States::find_equal(py::handle value) {
  if (by_hash_.size() < states_.size()) {
    by_hash_.clear();
    for (std::uint32_t state = 0; state < states_.size(); ++state)
      by_hash_.emplace_back(states_[state].hash(), state);
    std::ranges::sort(by_hash_);
  }
  const std::uint64_t hash = Key(value, "state").hash();
  std::vector<StateId> equal;
  for (auto entry = std::ranges::lower_bound(by_hash_, std::pair(hash, 0U));
       entry != by_hash_.end() && entry->first == hash; ++entry) {
    const State& state = states_[entry->second];
    if (are_equal(state.object.ptr(), value.ptr())) equal.push_back(state.vertex);
  }
  return equal;
}

std::span<const States::Decision> States::decisions_in(StateId state) const {
  const std::uint32_t number = state_of(state);
  const auto first = decisions().begin() + states_[number].first_decision;
  return {first, std::find_if(first, decisions().end(),
                              [&](const Decision& decision) { return state_of(decision.vertex) != number; })};
}

}  // namespace oddsmith::python
