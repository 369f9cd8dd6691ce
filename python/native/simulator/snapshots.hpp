// A simulator's state as a short string of bytes, from which its objects can be made again.
//
// Equal states give equal bytes, and two names for one object stay so. An *atom* is written as its number: a
// value such as a string, or an object that was there before play began and is *pinned*. A pinned object that
// can be changed is a *place*. A snapshot has the contents of each place that differs from how it began, and
// restoring it changes those in place. A counter's value is left out: see solver/model/counters.hpp.
#pragma once

#include <string>
#include <string_view>

#include "python/native/simulator/shapes.hpp"
#include "solver/model/counters.hpp"

namespace oddsmith::python {

class Snapshots {
 public:
  // `keeper` is a Keeper of _exact/keeper.py. With `compares_identity`, even equal tuples are told apart.
  Snapshots(py::handle keeper, bool compares_identity);

  void pin(py::handle object) { atom_by_address(object.ptr()); }
  bool is_pinned(py::handle object) const { return pinned_.find(object.ptr()) != AddressMap::absent; }
  void watch(py::handle object);
  void watch_entry(py::handle dict, py::handle key);  // such as one of a module's variables

  // False if it holds an object that cannot be taken apart. Otherwise the next two give the snapshot.
  bool take(py::handle root, bool with_places = true);
  std::string_view bytes() const { return bytes_; }
  const CounterForms& counters() const { return counters_; }

  // The objects that a snapshot of this would copy, and whose identity can matter.
  py::list objects_in(py::handle root, bool with_places);

  py::object restore(std::string_view bytes);
  py::object rebuild(std::string_view bytes);  // leaves the places alone
  void reset();                                // puts all the places back as they began

  // Calls `work`, and then gives the places the very objects that they hold now.
  py::object aside(py::handle work);

 private:
  enum class Tag : std::uint8_t { whole_number, atom, earlier, object, counter, unset };

  struct Place {
    py::object object;
    py::object key;  // null unless it is an entry
    std::size_t item_count = 0;
    std::vector<py::object> first{};  // its items, then its attributes
  };

  struct Obstacle {
    PyObject* object;
  };

  void add_place(Place place);
  void note_contents(Place& place);
  void put_back(std::span<const Place> places);
  std::size_t list_place(const Place& place);
  bool is_as_it_began(const Place& place, std::size_t from, std::size_t item_count);
  void set_place(const Place& place, std::span<const py::object> contents, std::size_t item_count);

  std::uint32_t atom_by_address(PyObject* object);
  std::uint32_t atom_by_value(PyObject* object, const Shape& shape);
  void put(std::uint64_t number);
  void put(Tag tag, std::uint64_t number);
  void write_all(py::handle root, bool with_places);
  void write(PyObject* object);
  void write_object(PyObject* object, std::uint32_t shape_number, bool is_tracked);
  void write_shared(PyObject* object, std::uint32_t shape_number);
  void write_items(PyObject* object, const Shape& shape);
  void write_contents(std::size_t from, std::size_t to);
  void write_set(std::size_t from);
  void write_counter(PyObject* counter);
  void write_places();
  void require_finished(PyObject* object) const;

  std::uint64_t get();
  py::object read_all(std::string_view bytes, bool with_places);
  py::object read();
  py::object read_object(const Shape& shape);
  std::span<const py::object> read_contents();
  py::object read_counter(std::uint32_t sites);

  bool is_tracked(const Shape& shape) const;

  py::object keeper_;
  py::dict stand_ins_;  // the keeper's, by address: what to write in place of a list that is only appended to
  bool compares_identity_;
  Shapes shapes_;
  std::vector<py::object> atoms_;
  AddressMap pinned_;
  std::vector<Place> places_;

  // For writing.
  std::string bytes_;
  CounterForms counters_;
  Contents contents_;  // a stack
  std::vector<py::object> kept_;
  AddressMap written_;
  std::vector<std::uint8_t> progress_;  // of each object that is tracked
  std::vector<PyObject*> cells_;  // whose contents come last, since a function may be in its own closure
  int depth_ = 0;
  py::handle noted_;  // a list, while objects_in() wants one

  // For reading.
  const char* next_ = nullptr;
  std::vector<py::object> made_;
  std::vector<py::object> parts_;  // a stack
  std::vector<py::object> empty_cells_;
  std::uint32_t counters_read_ = 0;
  Numbering<std::uint64_t> counter_keys_;
  std::vector<py::object> fresh_counters_;
};

}  // namespace oddsmith::python
