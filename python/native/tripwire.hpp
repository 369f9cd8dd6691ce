// Tells, in a few nanoseconds a value, whether objects still hold the very values that they held. That is
// cheap enough to ask after every run of a game's function.
#pragma once

#include <vector>

#include "python/native/objects.hpp"

namespace oddsmith::python {

class Tripwire {
 public:
  // Each watches something as it is now. `place` is what take_tripped() gives once that has changed.
  void watch_entries(py::handle place, py::handle dict_or_class, const py::set& keys);  // and the size
  void watch_items(py::handle place, py::handle collection);
  void watch_slot(py::handle place, py::handle object, py::handle descriptor);
  void watch_by_asking(py::handle place, py::handle has_changed);

  void clear() { wires_.clear(); }

  bool is_tripped() const;

  // They are watched no longer.
  py::list take_tripped();

 private:
  enum class Kind : std::uint8_t { entries, items, slot, asked };

  struct Entry {
    Py_ssize_t position;  // from which PyDict_Next finds it, without hashing
    py::object key;
    py::object value;
  };

  struct Wire {
    Kind kind;
    py::object place;
    py::object holder;
    py::object held{};  // a tuple of the items, or the slot's value
    py::object descriptor{};
    Py_ssize_t size = 0;
    std::vector<Entry> entries{};

    bool is_intact() const;
  };

  std::vector<Wire> wires_;
};

void bind_tripwire(py::module_& module);

}  // namespace oddsmith::python
