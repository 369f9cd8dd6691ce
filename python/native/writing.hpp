#pragma once

#include <string>

#include "python/native/interpreter.hpp"

namespace oddsmith::python {

// Writes the pieces, an iterable of text or bytes, as the shell writes --output: whole or not at all, through
// a link, and into a pipe or a device.
void write_file(const std::string& path, py::handle pieces);

}  // namespace oddsmith::python
