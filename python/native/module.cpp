// The extension oddsmith._native. python/oddsmith/_native.pyi gives its names and types.
#include "python/native/asking.hpp"
#include "python/native/own_game.hpp"
#include "python/native/tracer.hpp"

namespace oddsmith::python {
namespace {

void bind(py::module_& module) {
  classes();
  py::register_local_exception_translator([](std::exception_ptr error) {
    try {
      std::rethrow_exception(std::move(error));
    } catch (...) {
      raise_in_python();
    }
  });
  bind_asking(module);
  bind_own_game(module);
  module.attr("Draws") = draws_type();
  module.def("fraction", [](py::handle number) { return to_python(rational_of(number, "a weight")); });
  module.def("retrace", [](py::handle state, py::handle step, py::handle rng, std::size_t max_paths) {
    Tracer(nullptr, step, rng, max_paths, true).expand(0, state);
  });
}

}  // namespace
}  // namespace oddsmith::python

PYBIND11_MODULE(_native, module) { oddsmith::python::bind(module); }
