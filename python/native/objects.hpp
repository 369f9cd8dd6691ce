// Python's objects as the engine's numbers and names, and back. All of this needs the GIL.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "python/native/interpreter.hpp"
#include "solver/game/numbering.hpp"
#include "solver/message.hpp"
#include "solver/number/value.hpp"
#include "solver/number/weight.hpp"

namespace oddsmith::python {

// The classes that are written in Python. They are found when the extension is loaded.
struct Classes {
  py::handle fraction;
  py::handle decimal;
  py::handle enumeration;
  py::handle cached_property;
  py::handle bounds;
  py::handle node;
  py::handle unstated;  // of the payoff that an outcome has by default
  py::handle game_error;
  py::handle limit_error;
};

const Classes& classes();

// Unlike isinstance(), it runs no Python code.
inline bool is_instance(py::handle object, py::handle type) {
  return PyObject_TypeCheck(object.ptr(), reinterpret_cast<PyTypeObject*>(type.ptr())) != 0;
}

// The items of a list or a tuple.
inline std::span<PyObject*> items_of(py::handle sequence) {
  return {PySequence_Fast_ITEMS(sequence.ptr()),
          static_cast<std::size_t>(PySequence_Fast_GET_SIZE(sequence.ptr()))};
}

// An object's repr, cut short.
std::string brief(py::handle object);

// A string as it is, even if it is an enum's member, and anything else as str() gives it.
std::string text_of(py::handle object);

// A string as it is, and anything else as brief() gives it.
std::string name_of(py::handle object);

// Reads an int, a Fraction, a float as what was meant by it, or whatever else prints as a number, as NumPy's
// float32 does. `role` is for the message, if it is none.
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
