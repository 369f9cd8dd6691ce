#include "python/native/simulator/shapes.hpp"

#include <algorithm>

#include "python/native/simulator/set_layout.hpp"

namespace oddsmith::python {
namespace {

void check(int status) {
  if (status < 0) throw py::error_already_set();
}

py::handle name(const char* text) { return PyUnicode_InternFromString(text); }

py::object tuple_of(std::span<const py::object> items, PyTypeObject* type = &PyTuple_Type) {
  const auto size = std::ssize(items);
  py::object tuple = owned(type == &PyTuple_Type ? PyTuple_New(size) : type->tp_alloc(type, size));
  for (Py_ssize_t at = 0; at < size; ++at) PyTuple_SET_ITEM(tuple.ptr(), at, items[at].inc_ref().ptr());
  return tuple;
}

void append(Contents& contents, py::handle sequence) {
  const std::span<PyObject*> items = items_of(sequence);
  contents.insert(contents.end(), items.begin(), items.end());
}

// Python itself adds such names to a class.
bool is_special(PyObject* key) {
  return PyUnicode_GET_LENGTH(key) > 4 && PyUnicode_READ_CHAR(key, 0) == '_' &&
         PyUnicode_READ_CHAR(key, 1) == '_';
}

void list_entries(PyObject* dict, Contents& contents, bool is_of_class = false) {
  PyObject* key = nullptr;
  PyObject* value = nullptr;
  for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &key, &value) != 0;) {
    if (is_of_class && is_special(key)) continue;
    contents.push_back(key);
    contents.push_back(value);
  }
}

void set_entries(PyObject* dict, std::span<const py::object> entries) {
  if (PyDict_GET_SIZE(dict) > 0) PyDict_Clear(dict);
  for (std::size_t at = 0; at < entries.size(); at += 2)
    check(PyDict_SetItem(dict, entries[at].ptr(), entries[at + 1].ptr()));
}

void set_members(PyObject* of_class, std::span<const py::object> entries) {
  py::dict wanted;
  set_entries(wanted.ptr(), entries);
  const py::dict present = owned(PyDict_Copy(reinterpret_cast<PyTypeObject*>(of_class)->tp_dict));
  for (const auto [key, value] : present) {
    if (!is_special(key.ptr()) && !wanted.contains(key))
      check(PyType_Type.tp_setattro(of_class, key.ptr(), nullptr));
  }
  for (const auto [key, value] : wanted) {
    if (PyDict_GetItem(present.ptr(), key.ptr()) != value.ptr())
      check(PyType_Type.tp_setattro(of_class, key.ptr(), value.ptr()));
  }
}

// A sequence and a position in it. What has been passed is left off if nothing can tell.
void list_iterator(PyObject* iterator, Contents& items, std::vector<py::object>& kept) {
  static const py::handle reduce = name("__reduce__");
  const py::object reduced = owned(PyObject_CallMethodNoArgs(iterator, reduce.ptr()));
  const std::span<PyObject*> parts = items_of(reduced);
  PyObject* sequence = items_of(parts[1]).front();
  PyObject* position = parts.size() > 2 ? parts[2] : Py_None;
  if (PyList_Check(sequence) && Py_REFCNT(sequence) > 2) {  // the iterator's, and ours
    items.insert(items.end(), {sequence, position});
    kept.push_back(reduced);
    return;
  }
  const Py_ssize_t passed = position == Py_None ? 0 : PyLong_AsSsize_t(position);
  items.push_back(
      kept.emplace_back(owned(PyList_Check(sequence) ? PyList_GetSlice(sequence, passed, PY_SSIZE_T_MAX)
                              : PyTuple_Check(sequence)
                                  ? PyTuple_GetSlice(sequence, passed, PY_SSIZE_T_MAX)
                                  : PySequence_GetSlice(sequence, passed, PY_SSIZE_T_MAX)))
          .ptr());
}

py::object make_iterator(std::span<const py::object> items) {
  static const py::handle set_state = name("__setstate__");
  PyObject* sequence = items[0].ptr();
  py::object iterator =
      owned(PyList_Check(sequence) ? PyList_Type.tp_iter(sequence) : PyObject_GetIter(sequence));
  if (items.size() > 1) owned(PyObject_CallMethodOneArg(iterator.ptr(), set_state.ptr(), items[1].ptr()));
  return iterator;
}

std::span<const py::object> members(const Shape& shape, std::span<const py::object> items) {
  return items.subspan(shape.is_ordered ? 1 : 0);
}

py::object make_frozen_set(const Shape& shape, std::span<const py::object> items) {
  const py::tuple arguments = py::make_tuple(tuple_of(members(shape, items)));
  py::object set = owned(PyFrozenSet_Type.tp_new(shape.python_type(), arguments.ptr(), nullptr));
  if (shape.is_ordered && items.size() > 1) lay_out(set.ptr(), items[0], members(shape, items));
  return set;
}

void list_function(PyObject* object, Contents& items) {
  const auto* function = reinterpret_cast<PyFunctionObject*>(object);
  const bool has_attributes = function->func_dict != nullptr && PyDict_GET_SIZE(function->func_dict) > 0;
  items.insert(items.end(), {function->func_code, function->func_globals, function->func_closure,
                             function->func_defaults, function->func_kwdefaults, function->func_name,
                             has_attributes ? function->func_dict : nullptr});
}

py::object make_function(std::span<const py::object> items) {
  py::object made = owned(PyFunction_New(items[0].ptr(), items[1].ptr()));
  if (items[2]) check(PyFunction_SetClosure(made.ptr(), items[2].ptr()));
  if (items[3]) check(PyFunction_SetDefaults(made.ptr(), items[3].ptr()));
  if (items[4]) check(PyFunction_SetKwDefaults(made.ptr(), items[4].ptr()));
  if (!items[5].equal(py::handle(reinterpret_cast<PyFunctionObject*>(made.ptr())->func_name)))
    made.attr("__name__") = items[5];
  if (items[6]) made.attr("__dict__") = items[6];
  return made;
}

}  // namespace

void AddressMap::add(const void* address, std::uint32_t number) {
  if (2 * used_.size() >= slots_.size()) {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    for (std::uint32_t& at : used_) {
      const Slot slot = old[at];
      slots_[at = probe(slot.address)] = slot;
    }
  }
  slots_[used_.emplace_back(probe(address))] = {address, number};
}

void AddressMap::clear() {
  for (const std::uint32_t at : used_) slots_[at] = {};
  used_.clear();
}

std::uint32_t Shapes::add(py::handle type) {
  const py::tuple described = call(shape_of_, type);
  Shape shape{py::reinterpret_borrow<py::object>(type), static_cast<Form>(described[0].cast<int>()),
              described[1].cast<bool>()};
  for (const py::handle slot : described[2]) shape.slots.push_back(py::reinterpret_borrow<py::object>(slot));
  shape.parts = described[3];
  shape.is_card = shape.form == Form::card;
  if (shape.is_card) shape.form = Form::instance;
  shape.is_ordered = shape.form == Form::ordered_set;
  if (shape.is_ordered) shape.form = shape.python_type() == &PySet_Type ? Form::set : Form::frozen_set;
  numbers_.add(type.ptr(), shapes_.size());
  shapes_.push_back(std::move(shape));
  return shapes_.size() - 1;
}

void list_items(PyObject* object, const Shape& shape, Contents& items, std::vector<py::object>& kept) {
  static const py::handle split = name("split");
  switch (shape.form) {
    case Form::tuple:
    case Form::list:
      return append(items, object);
    case Form::set:
    case Form::frozen_set:
      if (shape.is_ordered) items.push_back(kept.emplace_back(layout_of(object)).ptr());
      return append(items,
                    kept.emplace_back(owned(PySequence_Tuple(owned(PySet_Type.tp_iter(object)).ptr()))));
    case Form::dict:
      return list_entries(object, items);
    case Form::of_class:
      return list_entries(reinterpret_cast<PyTypeObject*>(object)->tp_dict, items, true);
    case Form::cell:
      return items.push_back(PyCell_GET(object));
    case Form::function:
      return list_function(object, items);
    case Form::method:
      items.insert(items.end(), {PyMethod_GET_FUNCTION(object), PyMethod_GET_SELF(object)});
      return;
    case Form::iterator:
      return list_iterator(object, items, kept);
    case Form::parts:
      return append(
          items, kept.emplace_back(owned(PyObject_CallMethodOneArg(shape.parts.ptr(), split.ptr(), object))));
    default:
      return;
  }
}

PyObject* in_slot(PyObject* object, py::handle slot) {
  PyObject* value = Py_TYPE(slot.ptr())->tp_descr_get(slot.ptr(), object, nullptr);
  if (value == nullptr) PyErr_Clear();
  Py_XDECREF(value);
  return value;
}

void list_attributes(PyObject* object, const Shape& shape, Contents& attributes,
                     std::vector<py::object>& kept) {
  for (const py::object& slot : shape.slots) attributes.push_back(in_slot(object, slot));
  if (shape.has_dict)
    list_entries(kept.emplace_back(owned(PyObject_GenericGetDict(object, nullptr))).ptr(), attributes);
}

void set_items(PyObject* object, const Shape& shape, std::span<const py::object> items) {
  switch (shape.form) {
    case Form::list:
      return check(PyList_SetSlice(object, 0, PY_SSIZE_T_MAX, tuple_of(items).ptr()));
    case Form::set:
      check(PySet_Clear(object));
      for (const py::object& item : members(shape, items)) check(PySet_Add(object, item.ptr()));
      if (shape.is_ordered) lay_out(object, items[0], members(shape, items));
      return;
    case Form::dict:
      return set_entries(object, items);
    case Form::of_class:
      return set_members(object, items);
    case Form::cell:
      return check(PyCell_Set(object, items[0].ptr()));
    case Form::parts:
      shape.parts.attr("refill")(py::handle(object), tuple_of(items));
      return;
    default:
      return;
  }
}

void set_attributes(PyObject* object, const Shape& shape, std::span<const py::object> attributes) {
  for (std::size_t at = 0; at < shape.slots.size(); ++at) {
    PyObject* slot = shape.slots[at].ptr();
    // It is no fault to unset a slot that is not set.
    if (Py_TYPE(slot)->tp_descr_set(slot, object, attributes[at].ptr()) < 0) PyErr_Clear();
  }
  if (shape.has_dict)
    set_entries(owned(PyObject_GenericGetDict(object, nullptr)).ptr(),
                attributes.subspan(shape.slots.size()));
}

py::object make_empty(const Shape& shape) {
  const auto as = [&](PyTypeObject& base) {
    return owned(base.tp_new(shape.python_type(), py::tuple().ptr(), nullptr));
  };
  switch (shape.form) {
    case Form::list:
      return shape.python_type() == &PyList_Type ? py::list() : as(PyList_Type);
    case Form::set:
      return as(PySet_Type);
    case Form::dict:
      return as(PyDict_Type);
    case Form::instance:
      return as(PyBaseObject_Type);
    case Form::cell:
      return owned(PyCell_New(nullptr));
    default:
      return {};
  }
}

py::object make_from(const Shape& shape, std::span<const py::object> items) {
  static const py::handle join = name("join");
  switch (shape.form) {
    case Form::tuple:
      return tuple_of(items, shape.python_type());
    case Form::frozen_set:
      return make_frozen_set(shape, items);
    case Form::function:
      return make_function(items);
    case Form::method:
      return owned(PyMethod_New(items[0].ptr(), items[1].ptr()));
    case Form::iterator:
      return make_iterator(items);
    default:
      return owned(PyObject_CallMethodObjArgs(shape.parts.ptr(), join.ptr(), shape.type.ptr(),
                                              tuple_of(items).ptr(), nullptr));
  }
}

}  // namespace oddsmith::python
