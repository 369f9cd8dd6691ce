#include "python/native/likeness.hpp"

#include <structmember.h>

#include <algorithm>
#include <bit>

#include "solver/error.hpp"

namespace oddsmith::python {
namespace {

constexpr int most_nesting = 2000;

[[noreturn]] void refuse_nesting() {
  throw LimitError("the states are nested ever more deeply", {"bound what grows"});
}

bool is_written_in_python(PyTypeObject* type) { return PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE) != 0; }

// What the object holds in __slots__, with null for one that is empty.
std::vector<PyObject*> slots_of(PyObject* object) {
  std::vector<PyObject*> values;
  for (PyTypeObject* type = Py_TYPE(object); is_written_in_python(type); type = type->tp_base) {
    for (const PyMemberDef* slot = type->tp_members; slot != nullptr && slot->name != nullptr; ++slot) {
      if (slot->type == T_OBJECT_EX)
        values.push_back(*reinterpret_cast<PyObject**>(reinterpret_cast<char*>(object) + slot->offset));
    }
  }
  return values;
}

bool has_dict(PyObject* object) { return Py_TYPE(object)->tp_dictoffset != 0; }
py::dict dict_of(PyObject* object) { return owned(PyObject_GenericGetDict(object, nullptr)); }

py::object class_member(PyObject* object, py::handle name) {
  return py::getattr(py::type::handle_of(object), name, py::none());
}

bool is_frozen_dataclass(PyObject* object) {
  static const py::handle parameters = PyUnicode_InternFromString("__dataclass_params__");
  static const py::handle frozen = PyUnicode_InternFromString("frozen");
  const py::object found = class_member(object, parameters);
  return !found.is_none() && found.attr(frozen).ptr() == Py_True;
}

// A hashable object of a compiled class that holds no others, such as a date or one of NumPy's numbers.
bool is_atom(PyObject* object) {
  PyTypeObject* type = Py_TYPE(object);
  if (py::handle(reinterpret_cast<PyObject*>(type)).is(classes().fraction)) return true;
  if (py::handle(reinterpret_cast<PyObject*>(type)).is(classes().decimal)) return true;
  return !is_written_in_python(type) && !PyType_IS_GC(type) && type->tp_iternext == nullptr;
}

Nature nature_within(PyObject* object, int depth);

template <class Items>
Nature nature_with(Nature nature, const Items& items, int depth) {
  for (const py::handle item : items) {
    if (nature == Nature::changeable) break;
    if (item) nature = std::max(nature, nature_within(item.ptr(), depth - 1));
  }
  return nature;
}

Nature nature_of_instance(PyObject* object, int depth) {
  if (is_instance(object, classes().enumeration)) return Nature::record;
  if (PyTuple_Check(object))
    return has_dict(object) ? Nature::changeable : nature_with(Nature::record, items_of(object), depth);
  if (!is_frozen_dataclass(object)) return Nature::changeable;
  const Nature nature = nature_with(Nature::record, slots_of(object), depth);
  return has_dict(object) ? nature_with(nature, items_of(owned(PyDict_Values(dict_of(object).ptr()))), depth)
                          : nature;
}

Nature nature_within(PyObject* object, int depth) {
  if (PyLong_CheckExact(object) || PyUnicode_CheckExact(object) || PyBool_Check(object)) return Nature::atom;
  if (depth == 0 || Py_TYPE(object)->tp_hash == PyObject_HashNotImplemented) return Nature::changeable;
  if (PyTuple_CheckExact(object)) return nature_with(Nature::plain, items_of(object), depth);
  if (PyFrozenSet_CheckExact(object)) return nature_with(Nature::plain, py::handle(object), depth);
  return is_atom(object) ? Nature::atom : nature_of_instance(object, depth);
}

// Whether its items and attributes are all there is to it.
bool holds_only_objects(PyObject* object) {
  PyTypeObject* base = Py_TYPE(object);
  while (is_written_in_python(base)) base = base->tp_base;
  return base == &PyTuple_Type || base == &PyList_Type || base == &PyFunction_Type ||
         (base == &PyBaseObject_Type && base != Py_TYPE(object));
}

bool equals_only_itself(PyObject* object) {
  return Py_TYPE(object)->tp_richcompare == PyBaseObject_Type.tp_richcompare;
}

class Comparison {
 public:
  explicit Comparison(bool by_contents, const Aliasing* aliasing = nullptr)
      : by_contents_(by_contents), aliasing_(aliasing) {}

  bool alike(PyObject* a, PyObject* b) {
    if (a == b && !has_parts_to_pair(a)) return true;
    if (a == nullptr || b == nullptr || Py_TYPE(a) != Py_TYPE(b)) return false;
    if (PyLong_CheckExact(a) || PyUnicode_CheckExact(a)) return are_equal(a, b);
    if (aliasing_ != nullptr && aliasing_->matters_in(a)) {
      if (aliasing_->is_pinned(a) || aliasing_->is_pinned(b)) return a == b;
      const auto is_met = [&](const auto& pair) { return pair.first.ptr() == a || pair.second.ptr() == b; };
      if (const auto met = std::ranges::find_if(paired_, is_met); met != paired_.end())
        return met->first.ptr() == a && met->second.ptr() == b;
      paired_.emplace_back(py::reinterpret_borrow<py::object>(a), py::reinterpret_borrow<py::object>(b));
    }
    if (++depth_ > most_nesting) refuse_nesting();
    const bool found = PyTuple_CheckExact(a) ? alike_in_order(items_of(a), items_of(b)) : alike_objects(a, b);
    --depth_;
    return found;
  }

 private:
  // Even an object that both states share may be met again in only one of them.
  bool has_parts_to_pair(PyObject* object) const {
    return aliasing_ != nullptr && object != nullptr && !equals_only_itself(object) &&
           aliasing_->matters_in(object);
  }

  bool alike_in_order(std::span<PyObject* const> a, std::span<PyObject* const> b) {
    return std::ranges::equal(
        a, b, [&](PyObject* x, PyObject* y) { return (x == y && aliasing_ == nullptr) || alike(x, y); });
  }

  // Objects may refer to each other in a circle, so a pair that was met before is not compared again.
  bool alike_objects(PyObject* a, PyObject* b) {
    if (PyFloat_Check(a) && std::bit_cast<std::uint64_t>(PyFloat_AS_DOUBLE(a)) !=
                                std::bit_cast<std::uint64_t>(PyFloat_AS_DOUBLE(b)))
      return false;
    if (PyFloat_CheckExact(a)) return true;
    if (PyFrozenSet_CheckExact(a)) return are_equal(a, b) && alike_members(a, b);
    const std::pair pair(a, b);
    if (std::ranges::find(open_, pair) != open_.end()) return true;
    open_.push_back(pair);
    const bool found = alike_contents(a, b) && alike_in_order(slots_of(a), slots_of(b)) &&
                       (!has_dict(a) || alike_attributes(a, b));
    open_.pop_back();
    return found;
  }

  bool alike_contents(PyObject* a, PyObject* b) {
    if (PyList_CheckExact(a)) return alike_in_order(items_of(a), items_of(b));
    if (PyDict_Check(a)) return alike(owned(PyDict_Items(a)).ptr(), owned(PyDict_Items(b)).ptr());
    const bool is_array = Py_TYPE(a)->tp_hash == PyObject_HashNotImplemented && PyObject_CheckBuffer(a) != 0;
    if (is_array) return a == b || alike_buffers(a, b);  // its == may give no truth value
    if (!(by_contents_ && holds_only_objects(a)) && !are_equal(a, b)) return false;
    if (PyTuple_Check(a) || PyList_Check(a)) return alike_in_order(items_of(a), items_of(b));
    if (PyAnySet_Check(a)) return alike_members(a, b);
    const bool is_settled = PyIndex_Check(a) != 0 || PyFloat_Check(a) || PyBytes_Check(a) ||
                            py::type::handle_of(a).is(classes().fraction);
    return is_settled || !is_atom(a) || brief(a) == brief(b);  // Decimal("1.0") equals Decimal("1.00")
  }

  static bool alike_buffers(PyObject* a, PyObject* b) {
    const py::object first = owned(PyMemoryView_FromObject(a));
    const py::object second = owned(PyMemoryView_FromObject(b));
    return first.attr("format").equal(second.attr("format")) && first.equal(second);
  }

  // Of two sets that are equal.
  bool alike_members(py::handle a, py::handle b) {
    const auto is_simple = [](py::handle set) {
      return std::all_of(set.begin(), set.end(), [](py::handle member) {
        return PyLong_CheckExact(member.ptr()) || PyUnicode_CheckExact(member.ptr());
      });
    };
    if (is_simple(a) && is_simple(b)) return true;
    Numbering<Key> members;
    for (const py::handle member : a) members.number({member, "member"});
    return std::all_of(b.begin(), b.end(), [&](py::handle member) {
      const std::optional<std::uint32_t> match = members.find({member, "member"});
      return match && (aliasing_ == nullptr || alike(members[*match].object.ptr(), member.ptr()));
    });
  }

  // A cached_property may have been worked out in only one of them. So may whatever a frozen object has
  // gained.
  bool alike_attributes(PyObject* a, PyObject* b) {
    const py::dict first = dict_of(a);
    const py::dict second = dict_of(b);
    const auto is_cached = [&](py::handle name) {
      return is_instance(class_member(a, name), classes().cached_property) || is_frozen_dataclass(a);
    };
    const auto is_matched = [&](const auto& entry) {
      PyObject* other = PyDict_GetItem(second.ptr(), entry.first.ptr());
      return other != nullptr ? alike(entry.second.ptr(), other) : is_cached(entry.first);
    };
    const auto is_known = [&](const auto& entry) {
      return PyDict_GetItem(first.ptr(), entry.first.ptr()) != nullptr || is_cached(entry.first);
    };
    return std::all_of(first.begin(), first.end(), is_matched) &&
           std::all_of(second.begin(), second.end(), is_known);
  }

  bool by_contents_;
  const Aliasing* aliasing_;
  int depth_ = 0;
  std::vector<std::pair<PyObject*, PyObject*>> open_;
  std::vector<std::pair<py::object, py::object>> paired_;  // one to one, if aliasing counts
};

// Of two values that are equal.
bool have_same_tuple_classes(PyObject* a, PyObject* b) {
  if (a == b || PyLong_Check(a) || PyUnicode_Check(a)) return true;
  if (PyTuple_Check(a) && PyTuple_Check(b)) {
    const auto agree = [](PyObject* x, PyObject* y) {
      return !are_equal(x, y) || have_same_tuple_classes(x, y);
    };
    return Py_TYPE(a) == Py_TYPE(b) &&
           (items_of(a).size() != items_of(b).size() || std::ranges::equal(items_of(a), items_of(b), agree));
  }
  if (PyFrozenSet_CheckExact(a) && PyFrozenSet_CheckExact(b)) {
    Numbering<ViewKey> members;
    for (const py::handle member : py::handle(a)) members.number({member, "view"});
    return std::all_of(py::handle(b).begin(), py::handle(b).end(), [&](py::handle member) {
      return members.find({member, "view"}).has_value();
    });
  }
  if (Py_TYPE(a) != Py_TYPE(b) || !is_frozen_dataclass(a)) return true;
  const py::dict fields = class_member(a, py::str("__dataclass_fields__"));
  return std::all_of(fields.begin(), fields.end(), [&](const auto& field) {
    if (field.second.attr("compare").ptr() != Py_True) return true;
    const py::object x = py::getattr(a, field.first, py::none());
    const py::object y = py::getattr(b, field.first, py::none());
    return !are_equal(x.ptr(), y.ptr()) || have_same_tuple_classes(x.ptr(), y.ptr());
  });
}

}  // namespace

// What is deeper may be a circle.
Nature nature_of(PyObject* object) { return nature_within(object, most_nesting); }

void require_shallow(py::handle state, int depth) {
  if (!PyTuple_CheckExact(state.ptr()) && !PyFrozenSet_CheckExact(state.ptr())) return;
  if (depth == most_nesting) refuse_nesting();
  for (const py::handle item : state) require_shallow(item, depth + 1);
}

bool are_equal(PyObject* a, PyObject* b) {
  const int equal = enter_python(PyObject_RichCompareBool, a, b, Py_EQ);
  if (equal < 0) throw py::error_already_set();
  return equal == 1;
}

bool are_alike(PyObject* a, PyObject* b) { return a == b || Comparison(false).alike(a, b); }

bool have_same_contents(PyObject* a, PyObject* b) { return Comparison(true).alike(a, b); }

bool are_same_view(PyObject* a, PyObject* b) { return are_equal(a, b) && have_same_tuple_classes(a, b); }

void Aliasing::pin(py::handle object) {
  std::vector<py::handle> waiting{object};
  while (!waiting.empty()) {
    const py::handle next = waiting.back();
    waiting.pop_back();
    if (!matters_in(next.ptr())) continue;
    const bool is_new = pinned_.emplace(next.ptr(), py::reinterpret_borrow<py::object>(next)).second;
    if (is_new && PyTuple_Check(next.ptr()))
      waiting.insert(waiting.end(), items_of(next).begin(), items_of(next).end());
    if (is_new && PyFrozenSet_CheckExact(next.ptr())) {
      for (const py::handle member : next) waiting.push_back(member);
    }
  }
}

bool Aliasing::is_same_in(PyObject* a, PyObject* b) const {
  return a == b || Comparison(false, this).alike(a, b);
}

std::uint64_t Key::hash() const {
  const Py_hash_t hash = enter_python(PyObject_Hash, object.ptr());
  if (hash != -1) return hash;
  if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw py::error_already_set();
  const auto cause = py::str(py::error_already_set().value()).cast<std::string>();
  throw InputError(message("the {} {} must be hashable ({})", role, brief(object), cause),
                   {"use a tuple for a list, and a frozenset for a set"});
}

std::vector<std::uint32_t> first_stand_ins(std::span<PyObject*> items, Nature merged) {
  Numbering<Key> values;
  Numbering<PyObject*> objects;
  std::vector<std::uint32_t> first_values;
  std::vector<std::uint32_t> first_objects;
  std::vector<std::uint32_t> firsts;
  firsts.reserve(items.size());
  for (PyObject* item : items) {
    const bool by_value = nature_of(item) <= merged;
    const std::uint32_t kind = by_value ? values.number({item, "item"}) : objects.number(item);
    std::vector<std::uint32_t>& known = by_value ? first_values : first_objects;
    if (kind == known.size()) known.push_back(firsts.size());
    firsts.push_back(known[kind]);
  }
  return firsts;
}

std::vector<std::uint32_t> distinct_positions(std::span<PyObject*> items, Nature merged) {
  std::vector<std::uint32_t> positions;
  std::uint32_t position = 0;
  for (const std::uint32_t first : first_stand_ins(items, merged)) {
    if (first == position++) positions.push_back(first);
  }
  return positions;
}

}  // namespace oddsmith::python
