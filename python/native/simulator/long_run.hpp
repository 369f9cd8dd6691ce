#pragma once

#include "python/native/objects.hpp"

namespace oddsmith::python {

// The long run of a script, whose trials never end: how often it is in each state between two of them.
void bind_long_run(py::module_& module);

}  // namespace oddsmith::python
