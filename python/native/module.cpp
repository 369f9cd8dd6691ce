// The extension oddsmith._native. python/oddsmith/_native.pyi gives its names and types.
#include <malloc.h>
#include <pybind11/stl.h>

#include "python/native/asking.hpp"
#include "python/native/own_game.hpp"
#include "python/native/running.hpp"
#include "python/native/simulator/bindings.hpp"
#include "python/native/solved_game.hpp"
#include "python/native/strategy_table.hpp"
#include "python/native/tracer.hpp"
#include "python/native/tripwire.hpp"
#include "python/native/writing.hpp"
#include "solver/memory.hpp"

namespace oddsmith::python {
namespace {

void bind_likeness(py::module_& module) {
  module.def("are_alike", [](py::handle a, py::handle b) { return are_alike(a.ptr(), b.ptr()); });
  module.def("have_same_contents",
             [](py::handle a, py::handle b) { return have_same_contents(a.ptr(), b.ptr()); });
  module.def("are_same_view", [](py::handle a, py::handle b) { return are_same_view(a.ptr(), b.ptr()); });
  py::class_<Aliasing, std::shared_ptr<Aliasing>>(module, "Aliasing")
      .def(py::init<bool>())
      .def("pin", &Aliasing::pin);
  module.def("is_merged", [](py::handle item, bool compares_identity) {
    return nature_of(item.ptr()) <= merged_in_draws(compares_identity);
  });
  module.def("stand_ins", [](const py::list& items, bool compares_identity) {
    return first_stand_ins(items_of(items), merged_in_draws(compares_identity));
  });
  module.def("beyond_plain", [](const py::tuple& items) {
    std::vector<std::size_t> positions;
    for (std::size_t at = 0; at < items.size(); ++at) {
      if (nature_of(items_of(items)[at]) > Nature::plain) positions.push_back(at);
    }
    return positions;
  });
}

void bind(py::module_& module) {
  classes();
  watch_over_running_work();
  py::register_local_exception_translator([](std::exception_ptr error) {
    try {
      std::rethrow_exception(std::move(error));
    } catch (...) {
      raise_in_python();
    }
  });
  bind_asking(module);
  bind_own_game(module);
  bind_solved_game(module);
  bind_simulator(module);
  bind_strategy_table(module);
  module.attr("Draws") = draws_type();
  module.def("retrace", [](py::handle state, py::handle step, py::handle rng, std::size_t max_paths,
                           bool compares_identity) {
    Tracer tracer(nullptr,
                  {.run = [&](py::handle from) { return call(step, from, rng); },
                   .max_paths = max_paths,
                   .compares_identity = compares_identity},
                  rng);
    tracer.expand(0, state);
    return tracer.digest();
  });
  module.def("fraction",
             [](py::handle number, const char* role) { return to_python(rational_of(number, role)); });
  bind_likeness(module);
  bind_tripwire(module);
  module.def("write_file", write_file);
  module.def("resident_bytes", resident_bytes);
  module.def("release_free_memory", [] {
#ifdef __GLIBC__
    ::malloc_trim(0);
#endif
  });
}

}  // namespace
}  // namespace oddsmith::python

PYBIND11_MODULE(_native, module) { oddsmith::python::bind(module); }
