// Python's objects as the engine's numbers and keys, and back. All of this needs the GIL.
#pragma once

#include <pybind11/pybind11.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "solver/game/numbering.hpp"
#include "solver/message.hpp"
#include "solver/number/value.hpp"
#include "solver/number/weight.hpp"

namespace oddsmith::python {

namespace py = pybind11;

// The classes that are written in Python. They are found when the extension is loaded.
struct Classes {
  py::handle fraction;
  py::handle bounds;
  py::handle node;
  py::handle game_error;
  py::handle limit_error;
};

const Classes& classes();

// Takes what a function of Python's C interface returned, and throws its error if that is null.
inline py::object owned(PyObject* object) {
  if (object == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(object);
}

// The items of a list or a tuple.
inline std::span<PyObject*> items_of(py::handle sequence) {
  return {PySequence_Fast_ITEMS(sequence.ptr()),
          static_cast<std::size_t>(PySequence_Fast_GET_SIZE(sequence.ptr()))};
}

// An object that hashes and compares as it would in a dict.
struct Key {
  py::object object;
  const char* role = "value";  // for the message, if it cannot be hashed

  Key(py::handle held, const char* held_as)
      : object(py::reinterpret_borrow<py::object>(held)), role(held_as) {}

  std::uint64_t hash() const;
  bool operator==(const Key& other) const;
};

// For each item, the position of the first that equals it. The items need not be hashable.
std::vector<std::uint32_t> first_equals(std::span<PyObject*> items);

// An object's repr, cut short.
std::string brief(py::handle object);

// A string as it is, even if it is an enum's member, and anything else as str() gives it.
std::string text_of(py::handle object);

// A string as it is, and anything else as brief() gives it.
std::string name_of(py::handle object);

// Reads an int, a Fraction, or whatever prints as a number. `role` is for the message, if it is none.
Rational rational_of(py::handle number, const char* role);
std::int64_t whole_number_of(py::handle number, const char* role);
Value value_of(py::handle fraction_or_bounds);

py::object to_python(const Integer& number);
py::object to_python(const Rational& number);
py::object to_python(const Value& value);
py::object to_python(const Worth& worth);

// A setting as a Python user gives it: `arithmetic="bounds"`.
std::string as_keyword(const Mention& mention);

// Makes the exception that is being handled Python's present error.
void raise_in_python();

}  // namespace oddsmith::python
