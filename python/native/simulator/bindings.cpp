#include "python/native/simulator/bindings.hpp"

#include <pybind11/stl.h>

#include "python/native/simulator/decided.hpp"
#include "python/native/simulator/long_run.hpp"
#include "python/native/simulator/projected.hpp"
#include "python/native/simulator/read_only.hpp"
#include "python/native/simulator/search.hpp"

namespace oddsmith::python {

void bind_simulator(py::module_& module) {
  py::class_<Snapshots, std::shared_ptr<Snapshots>>(module, "Snapshots")
      .def(py::init<py::handle, bool>())
      .def("pin", &Snapshots::pin)
      .def("is_pinned", &Snapshots::is_pinned)
      .def("watch", &Snapshots::watch)
      .def("watch_entry", &Snapshots::watch_entry)
      .def("take",
           [](Snapshots& snapshots, py::handle root, bool with_places) -> py::object {
             if (!snapshots.take(root, with_places)) return py::none();
             return py::bytes(snapshots.bytes().data(), snapshots.bytes().size());
           })
      .def("has_moved_counters",
           [](const Snapshots& snapshots) { return !snapshots.counters().changes_nothing(); })
      .def("forms",
           [](const Snapshots& snapshots) {
             return std::vector(snapshots.counters().words().begin(), snapshots.counters().words().end());
           })
      .def("objects_in", &Snapshots::objects_in)
      .def("restore", &Snapshots::restore)
      .def("rebuild", &Snapshots::rebuild)
      .def("reset", &Snapshots::reset)
      .def("aside", &Snapshots::aside);
  py::class_<Search, std::shared_ptr<Search>>(module, "Search")
      .def(py::init<std::shared_ptr<Snapshots>, py::object, std::string_view,
                    const std::vector<std::int64_t>&, std::size_t, bool>())
      .def("explore", &Search::explore)
      .def("seems_explored", &Search::seems_explored)
      .def("finish", &Search::finish)
      .def("is_complete", &Search::is_complete)
      .def("has_decisions", [](const Search& search) { return search.graph().has_decisions(); })
      .def("has_counted", &Search::has_counted)
      .def("is_expanded", &Search::is_expanded)
      .def("waiting_count", &Search::waiting_count)
      .def("go_on_alike", &Search::go_on_alike)
      .def("work", &Search::work)
      .def("state_count", &Search::state_count)
      .def("state",
           [](const Search& search, std::uint32_t number) { return py::bytes(search.state(number)); })
      .def("counted", [](const std::shared_ptr<Search>& search) {
        return Counted{{search, &search->graph()}, Search::start};
      });
  module.def("forbid_writing", forbid_writing);
  bind_projected(module);
  bind_decided(module);
  bind_long_run(module);
}

}  // namespace oddsmith::python
