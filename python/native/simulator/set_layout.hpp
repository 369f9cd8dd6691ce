// A set's order depends on its past: on where its items lie in its table, and where others have lain.
#pragma once

#include "python/native/objects.hpp"

namespace oddsmith::python {

// Bytes that say so. None if an item is hashed by its address, since no program can rely on that order.
py::object layout_of(PyObject* set);

// `set` holds just `items`, which are in the order that the layout had.
void lay_out(PyObject* set, py::handle layout, std::span<const py::object> items);

}  // namespace oddsmith::python
