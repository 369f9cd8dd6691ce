#pragma once

#include "python/native/objects.hpp"

namespace oddsmith::python {

// The strategies of a simulator in which somebody decides, and the game of chance that they leave.
void bind_decided(py::module_& module);

}  // namespace oddsmith::python
