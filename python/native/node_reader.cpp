#include "python/native/node_reader.hpp"

#include <fmt/format.h>

#include "solver/error.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::python {
namespace {

// The view of the node's first or second player, or null.
py::handle view_in(py::handle node, std::size_t player) {
  const std::span<PyObject*> views = items_of(items_of(node)[node_member::sees]);
  return player < views.size() ? views[player] : nullptr;
}

}  // namespace

void NodeReader::expand(StateId vertex, py::handle state) {
  const py::object node = call(function_, state);
  states_.note_run();
  if (!is_node(node)) {
    throw InputError(
        message("the function returned {}, which is no node", brief(node)),
        {node.is_none() ? "see whether a `return` is missing"
                        : "return what chance, weighted, maximize, minimize, simultaneous or outcome makes"});
  }
  switch (kind_of(node)) {
    case NodeKind::outcome:
      return states_.set_terminal(vertex, states_.terminal_of(node));
    case NodeKind::chance:
    case NodeKind::weighted:
      return read_draw(vertex, node);
    case NodeKind::maximize:
    case NodeKind::minimize:
      return read_choice(vertex, node);
    case NodeKind::simultaneous:
      return read_simultaneous(vertex, node);
  }
}

void NodeReader::read_draw(StateId vertex, py::handle node) {
  const bool sums_to_one = kind_of(node) == NodeKind::chance;
  const char* role = sums_to_one ? "a probability" : "a weight";
  const std::uint32_t counted = states_.number_of(states_.measures_of(node));
  branches_.clear();
  for (PyObject* branch : items_of(items_of(node)[node_member::ways])) {
    const py::object pair =
        owned(PySequence_Fast(branch, "a branch must be a pair: a number and the next state"));
    if (items_of(pair).size() != 2)
      throw InputError(
          message("a branch must be a pair of {} and the next state, not {}", role, brief(pair)));
    const Share share = shares_.read(items_of(pair)[0], role);
    if (share.top.is_zero()) {
      untaken_.append(py::handle(items_of(pair)[1]));
    } else {
      branches_.add({states_.vertex_of(items_of(pair)[1]), counted}, share);
    }
  }
  if (branches_.arcs.empty()) throw InputError(message("no branch has {} above 0", role));
  if (const Weight total = branches_.shares.total(); sums_to_one && total != branches_.shares.bottom()) {
    const Rational sum = ratio(total.integer(), branches_.shares.bottom().integer());
    throw InputError(
        fmt::format("the probabilities sum to {:.80} ({}), not 1", to_string(sum), to_double(sum)),
        {"write them as fractions, such as \"1/3\"", "use weighted()"});
  }
  states_.set_draw(vertex, branches_);
}

std::uint32_t NodeReader::add_decision(StateId vertex, py::handle node, std::size_t player) {
  const py::handle moves = items_of(items_of(node)[node_member::moves])[player];
  const std::size_t count = states_.add_decision(vertex, moves, view_in(node, player)).positions.size();
  if (count < items_of(moves).size())
    throw InputError(message("one of the moves {} is named twice", brief(moves)));
  return count;
}

void NodeReader::read_choice(StateId vertex, py::handle node) {
  const std::uint32_t counted = states_.number_of(states_.measures_of(node));
  add_decision(vertex, node, 0);
  branches_.clear();
  for (PyObject* next : items_of(items_of(node)[node_member::ways]))
    branches_.arcs.push_back({states_.vertex_of(next), counted});
  states_.set_choice(vertex, kind_of(node) == NodeKind::maximize ? Player::maximizer : Player::minimizer,
                     branches_.arcs);
}

void NodeReader::read_simultaneous(StateId vertex, py::handle node) {
  Simultaneous moves{add_decision(vertex, node, 0), add_decision(vertex, node, 1), states_.measures_of(node)};
  std::vector<StateId> cells;
  for (PyObject* next : items_of(items_of(node)[node_member::ways])) cells.push_back(states_.vertex_of(next));
  states_.set_simultaneous(vertex, std::move(moves), std::move(cells));
}

}  // namespace oddsmith::python
