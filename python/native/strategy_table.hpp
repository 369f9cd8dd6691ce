#pragma once

#include "python/native/objects.hpp"

namespace oddsmith::python {

// The text, files and chart of a Strategy of _strategy.py.
void bind_strategy_table(py::module_& module);

}  // namespace oddsmith::python
