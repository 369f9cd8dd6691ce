// A SolvedModel for Python: what can be asked of a user's own game, however it was stated.
#pragma once

#include <pybind11/pybind11.h>

namespace oddsmith::python {

void bind_solved_game(pybind11::module_& module);

}  // namespace oddsmith::python
