#include "python/native/tripwire.hpp"

#include <algorithm>

namespace oddsmith::python {
namespace {

py::object kept(py::handle object) { return py::reinterpret_borrow<py::object>(object); }

py::object as_tuple(py::handle collection) { return owned(enter_python(PySequence_Tuple, collection.ptr())); }

// Null if the slot is empty.
py::object value_in(py::handle object, py::handle descriptor) {
  PyObject* value = Py_TYPE(descriptor.ptr())->tp_descr_get(descriptor.ptr(), object.ptr(), nullptr);
  if (value == nullptr) PyErr_Clear();
  return py::reinterpret_steal<py::object>(value);
}

}  // namespace

void Tripwire::watch_entries(py::handle place, py::handle dict_or_class, const py::set& keys) {
  PyObject* dict = dict_or_class.ptr();
  if (PyType_Check(dict)) dict = reinterpret_cast<PyTypeObject*>(dict)->tp_dict;
  if (dict == nullptr) return;  // a class of Python's own, which cannot be changed
  Wire wire{.kind = Kind::entries, .place = kept(place), .holder = kept(dict), .size = PyDict_Size(dict)};
  PyObject* key = nullptr;
  PyObject* value = nullptr;
  for (Py_ssize_t at = 0, next = 0; PyDict_Next(dict, &next, &key, &value) != 0; at = next) {
    Entry entry{at, kept(key), kept(value)};
    const int is_watched = enter_python(PySet_Contains, keys.ptr(), key);
    if (is_watched < 0) throw py::error_already_set();
    if (is_watched == 1) wire.entries.push_back(std::move(entry));
  }
  wires_.push_back(std::move(wire));
}

void Tripwire::watch_items(py::handle place, py::handle collection) {
  wires_.push_back({Kind::items, kept(place), kept(collection), as_tuple(collection)});
}

void Tripwire::watch_slot(py::handle place, py::handle object, py::handle descriptor) {
  wires_.push_back({Kind::slot, kept(place), kept(object), value_in(object, descriptor), kept(descriptor)});
}

void Tripwire::watch_by_asking(py::handle place, py::handle has_changed) {
  wires_.push_back({Kind::asked, kept(place), kept(has_changed)});
}

bool Tripwire::Wire::is_intact() const {
  const auto is_in_place = [&](const Entry& entry) {
    Py_ssize_t at = entry.position;
    PyObject* key = nullptr;
    PyObject* value = nullptr;
    return PyDict_Next(holder.ptr(), &at, &key, &value) != 0 && key == entry.key.ptr() &&
           value == entry.value.ptr();
  };
  if (kind == Kind::entries)
    return PyDict_GET_SIZE(holder.ptr()) == size && std::ranges::all_of(entries, is_in_place);
  if (kind == Kind::slot) return value_in(holder, descriptor).is(held);
  if (kind == Kind::asked) return call(holder).ptr() == Py_False;
  const py::object items = PyList_CheckExact(holder.ptr()) ? holder : as_tuple(holder);
  return std::ranges::equal(items_of(items), items_of(held));
}

bool Tripwire::is_tripped() const {
  return !std::ranges::all_of(wires_, [](const Wire& wire) { return wire.is_intact(); });
}

py::list Tripwire::take_tripped() {
  py::list places;
  std::erase_if(wires_, [&](const Wire& wire) {
    if (wire.is_intact()) return false;
    places.append(wire.place);
    return true;
  });
  return places;
}

void bind_tripwire(py::module_& module) {
  py::class_<Tripwire>(module, "Tripwire")
      .def(py::init())
      .def("watch_entries", &Tripwire::watch_entries)
      .def("watch_items", &Tripwire::watch_items)
      .def("watch_slot", &Tripwire::watch_slot)
      .def("watch_by_asking", &Tripwire::watch_by_asking)
      .def("clear", &Tripwire::clear)
      .def("take_tripped", &Tripwire::take_tripped);
}

}  // namespace oddsmith::python
