// Which of the user's objects may stand for each other. Python's == is too lax for that: True equals 1, named
// tuples of different classes are equal, and of two equal objects a step may change just one.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "python/native/objects.hpp"

namespace oddsmith::python {

// In rising order. A container is at least what its items are.
enum class Nature : std::uint8_t {
  atom,        // a number, a string, None
  plain,       // a tuple or a frozenset
  record,      // a named tuple, a frozen dataclass, an enum's member
  changeable,  // anything else
};

Nature nature_of(PyObject* object);

// Throws LimitError if a state is changeable only by the depth of its tuples.
void require_shallow(py::handle state, int depth = 0);

// What a draw may merge. A function that compares identity, with `is`, tells apart even frozen objects.
inline Nature merged_in_draws(bool compares_identity) {
  return compares_identity ? Nature::atom : Nature::record;
}

// By Python's ==.
bool are_equal(PyObject* a, PyObject* b);

// Whether they are equal, and of the same types and with the same attributes all the way down.
bool are_alike(PyObject* a, PyObject* b);

// The same, but an object of a class that is written in Python is judged by its attributes alone.
bool have_same_contents(PyObject* a, PyObject* b);

// An object that hashes as it would in a dict, and equals only what is alike.
struct Key {
  py::object object;
  const char* role = "value";  // for the message, if it cannot be hashed

  Key(py::handle held, const char* held_as)
      : object(py::reinterpret_borrow<py::object>(held)), role(held_as) {}

  std::uint64_t hash() const;
  bool operator==(const Key& other) const { return are_alike(object.ptr(), other.object.ptr()); }
};

// Whether a player cannot tell two views apart: they are equal, and their named tuples are of the same
// classes. A step cannot read a view back, so no finer difference is needed, and one would leak a secret.
bool are_same_view(PyObject* a, PyObject* b);

struct ViewKey : Key {
  using Key::Key;

  bool operator==(const ViewKey& other) const { return are_same_view(object.ptr(), other.object.ptr()); }
};

// Two states that are alike may still differ in which of their parts are one object, as (a, a) and (a, b) do.
// That shows if a part can be changed, or if the function compares identity.
class Aliasing {
 public:
  explicit Aliasing(bool compares_identity) : merged_(merged_in_draws(compares_identity)) {}

  // The function can reach this object and its items without the state, so no other can stand for them.
  void pin(py::handle object);
  bool is_pinned(PyObject* object) const { return pinned_.contains(object); }

  bool matters_in(PyObject* object) const { return nature_of(object) > merged_; }
  bool is_same_in(PyObject* a, PyObject* b) const;

 private:
  Nature merged_;
  std::unordered_map<PyObject*, py::object> pinned_;
};

// For each item, the position of the first that can stand for it. Up to the nature `merged`, that is one that
// is alike. Past it, only the same object can.
std::vector<std::uint32_t> first_stand_ins(std::span<PyObject*> items, Nature merged);

// The positions of the items that no earlier one can stand for.
std::vector<std::uint32_t> distinct_positions(std::span<PyObject*> items, Nature merged);

}  // namespace oddsmith::python
