// Calling Python, and taking and leaving its lock.
//
// Once Python has begun to exit, it ends any other thread that asks for the GIL, by unwinding its stack. Our
// destructors would then run without the GIL, or abort the process. Such a thread waits here instead until
// the process ends, as it does by itself from Python 3.14.
#pragma once

#include <pybind11/pybind11.h>
#include <unistd.h>

#include <array>

namespace oddsmith::python {

namespace py = pybind11;

// Calls a function of Python's C interface that may take the GIL, as any does that runs Python code.
template <class Function, class... Arguments>
auto enter_python(Function function, Arguments... arguments) {
  try {
    return function(arguments...);
  } catch (...) {  // C throws nothing else
    for (;;) ::pause();
  }
}

// Takes what a function of Python's C interface returned, and throws its error if that is null.
inline py::object owned(PyObject* object) {
  if (object == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(object);
}

template <class... Objects>
py::object call(py::handle function, const Objects&... objects) {
  const std::array<PyObject*, sizeof...(Objects)> arguments{objects.ptr()...};
  return owned(
      enter_python(PyObject_Vectorcall, function.ptr(), arguments.data(), arguments.size(), nullptr));
}

// Runs the handlers of any signals that have come, and throws what they raise.
inline void handle_signals() {
  if (enter_python(PyErr_CheckSignals) != 0) throw py::error_already_set();
}

class WithoutGil {
 public:
  WithoutGil() = default;
  ~WithoutGil() { enter_python(PyEval_RestoreThread, thread_); }
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;

 private:
  PyThreadState* thread_ = PyEval_SaveThread();
};

class WithGil {
 public:
  WithGil() = default;
  ~WithGil() { PyGILState_Release(before_); }
  WithGil(const WithGil&) = delete;
  WithGil& operator=(const WithGil&) = delete;

 private:
  PyGILState_STATE before_ = enter_python(PyGILState_Ensure);
};

}  // namespace oddsmith::python
