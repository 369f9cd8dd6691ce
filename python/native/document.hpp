#pragma once

#include <optional>
#include <string>

#include "api/ask/result.hpp"
#include "python/native/objects.hpp"

namespace oddsmith::python {

// A result's document as dicts and lists, with Fractions and Bounds. Given a `member`, it has that one alone.
py::object document_of(const api::Result& result, const std::optional<std::string>& member);

}  // namespace oddsmith::python
