// Questions about a simulator's results. Each is asked of a projection: see solver/model/counters.hpp.
#pragma once

#include <memory>

#include "python/native/objects.hpp"
#include "solver/model/counters.hpp"

namespace oddsmith::python {

// A graph whose edges have the forms of counters.
struct Counted {
  std::shared_ptr<const Graph> graph;
  StateId start;
};

void bind_projected(py::module_& module);

}  // namespace oddsmith::python
