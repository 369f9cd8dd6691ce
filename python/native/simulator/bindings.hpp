#pragma once

#include "python/native/objects.hpp"

namespace oddsmith::python {

// What oddsmith/_exact/ needs to explore a simulator.
void bind_simulator(py::module_& module);

}  // namespace oddsmith::python
