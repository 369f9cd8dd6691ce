// How each class of Python objects is taken apart and put together. oddsmith/_exact/shapes.py decides that.
#pragma once

#include <deque>
#include <vector>

#include "python/native/objects.hpp"

namespace oddsmith::python {

// Numbers by address. It holds no references.
class AddressMap {
 public:
  static constexpr std::uint32_t absent = UINT32_MAX;

  std::uint32_t find(const void* address) const { return slots_[probe(address)].number; }
  void add(const void* address, std::uint32_t number);
  void clear();

 private:
  struct Slot {
    const void* address = nullptr;
    std::uint32_t number = absent;
  };

  std::size_t probe(const void* address) const {
    for (std::size_t at = mix_hash(0, reinterpret_cast<std::uintptr_t>(address));; ++at) {
      at &= slots_.size() - 1;
      if (slots_[at].address == address || slots_[at].address == nullptr) return at;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::vector<std::uint32_t> used_;
};

// The same as `Form` in shapes.py, which describes them.
enum class Form : std::uint8_t {
  value,
  constant,
  tuple,
  frozen_set,
  set,
  list,
  dict,
  instance,
  cell,
  function,
  method,
  iterator,
  parts,
  counter,
  card,
  ordered_set,
  of_class,
  opaque,
};

// Borrowed references. A null one stands for something that is not set.
using Contents = std::vector<PyObject*>;

struct Shape {
  py::object type;
  Form form = Form::opaque;
  bool has_dict = false;
  std::vector<py::object> slots{};  // their descriptors
  py::object parts{};               // for Form::parts: its methods split(), join() and refill()
  bool is_card = false;             // an instance, whose first two slots are its pool and its face
  bool is_ordered = false;          // a set, whose first item is its layout
  py::dict atoms{};                 // for Form::value: the number of each that has been met

  PyTypeObject* python_type() const { return reinterpret_cast<PyTypeObject*>(type.ptr()); }
  bool has_attributes() const { return has_dict || !slots.empty(); }
};

class Shapes {
 public:
  explicit Shapes(py::object shape_of) : shape_of_(std::move(shape_of)) {}

  std::uint32_t number(PyObject* object) {
    const std::uint32_t known = numbers_.find(Py_TYPE(object));
    return known != AddressMap::absent ? known : add(py::type::handle_of(object));
  }
  const Shape& operator[](std::uint32_t number) const { return shapes_[number]; }

 private:
  std::uint32_t add(py::handle type);

  py::object shape_of_;
  AddressMap numbers_;
  std::deque<Shape> shapes_;
};

// What a slot holds, or null. The slot keeps it.
PyObject* in_slot(PyObject* object, py::handle slot);

// An object has items, which depend on its form, and attributes: its slots, then the keys and values of its
// __dict__. These two append them. `kept` takes whatever had to be made for that.
void list_items(PyObject* object, const Shape& shape, Contents& items, std::vector<py::object>& kept);
void list_attributes(PyObject* object, const Shape& shape, Contents& attributes,
                     std::vector<py::object>& kept);

// These two replace them, in an object that can be changed.
void set_items(PyObject* object, const Shape& shape, std::span<const py::object> items);
void set_attributes(PyObject* object, const Shape& shape, std::span<const py::object> attributes);

// An object that is then given its items, or null if the form needs them first.
py::object make_empty(const Shape& shape);
py::object make_from(const Shape& shape, std::span<const py::object> items);

}  // namespace oddsmith::python
