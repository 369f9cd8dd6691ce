#pragma once

#include "python/native/states.hpp"

namespace oddsmith::python {

// Expands the states of a game that is given by a node function.
class NodeReader {
 public:
  // `untaken` gets the next states and outcomes that were listed with probability 0.
  NodeReader(States& states, py::handle function, py::list untaken)
      : states_(states), function_(function), untaken_(std::move(untaken)) {}

  void expand(StateId vertex, py::handle state);

 private:
  void read_draw(StateId vertex, py::handle node);
  std::uint32_t add_decision(StateId vertex, py::handle node,
                             std::size_t player);  // gives the number of moves
  void read_choice(StateId vertex, py::handle node);
  void read_simultaneous(StateId vertex, py::handle node);

  States& states_;
  py::handle function_;
  py::list untaken_;
  ShareReader shares_;
  Branches branches_;
};

}  // namespace oddsmith::python
