// A game whose states are known only at run time. A file, a step and a node function each make one.
#pragma once

#include <string>
#include <vector>

#include "solver/game/state_space.hpp"
#include "solver/hidden/views.hpp"

namespace oddsmith {

struct NamedDecision {
  StateId state;
  std::string name;
  std::vector<std::vector<std::string>> moves;  // of its player, or of the row and the column
};

// It has been explored: the graph has all the states that play can reach, and one root.
class Model : public StateSpace, public hidden::Views {
 public:
  virtual const Graph& graph() const = 0;
  virtual Schema schema() const = 0;  // if play may be endless, its last outcome is never_ends

  virtual bool has_payoffs() const = 0;  // that its author has stated
  virtual bool hides_information() const = 0;

  // Those that an answer should list, in order.
  virtual std::vector<NamedDecision> named_decisions() const = 0;
};

}  // namespace oddsmith
