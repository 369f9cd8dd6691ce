// A game that is written in Python: explored into a Model, and solved. It is for one thread at a time.
#pragma once

#include <pybind11/pybind11.h>

namespace oddsmith::python {

void bind_own_game(pybind11::module_& module);

}  // namespace oddsmith::python
