#include "python/native/simulator/snapshots.hpp"

#include <algorithm>
#include <cmath>

namespace oddsmith::python {
namespace {

constexpr int tag_bits = 3;
constexpr int most_depth = 500;
constexpr std::int64_t most_inline = std::int64_t{1} << 55;

// How far the writing of an object has come. One that is made from its items cannot be among them.
enum Stage : std::uint8_t { unmade, unfinished, finished };

bool is_filled_later(Form form) {
  return form == Form::list || form == Form::set || form == Form::dict || form == Form::instance ||
         form == Form::cell;
}

// Play cannot have made a function that an imported module knows by its name.
bool is_of_a_library(PyObject* object) {
  const auto* function = reinterpret_cast<PyFunctionObject*>(object);
  if (PyDict_GetItem(function->func_globals, function->func_name) != object) return false;
  PyObject* spec = PyDict_GetItemString(function->func_globals, "__spec__");
  return spec != nullptr && spec != Py_None;
}

std::int64_t small_number(PyObject* number) {
  const std::int64_t value = PyLong_AsLongLong(number);
  if (value == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
  return value;
}

}  // namespace

Snapshots::Snapshots(py::handle keeper, bool compares_identity)
    : keeper_(py::reinterpret_borrow<py::object>(keeper)),
      stand_ins_(keeper.attr("stand_ins")),
      compares_identity_(compares_identity),
      shapes_(keeper.attr("shape_of")) {}

bool Snapshots::is_tracked(const Shape& shape) const {
  const bool is_immutable = shape.form == Form::tuple || shape.form == Form::frozen_set;
  return is_immutable ? compares_identity_ : shape.form != Form::method;
}

// ---- Places

void Snapshots::watch(py::handle object) { add_place({py::reinterpret_borrow<py::object>(object), {}}); }

void Snapshots::watch_entry(py::handle dict, py::handle key) {
  add_place({py::reinterpret_borrow<py::object>(dict), py::reinterpret_borrow<py::object>(key)});
}

void Snapshots::add_place(Place place) {
  pin(place.object);
  note_contents(place);
  places_.push_back(std::move(place));
}

void Snapshots::note_contents(Place& place) {
  contents_.clear();
  place.item_count = list_place(place);
  place.first.clear();
  for (PyObject* part : contents_) place.first.push_back(py::reinterpret_borrow<py::object>(part));
  kept_.clear();
}

// Pushes its contents, and returns how many of them are items.
std::size_t Snapshots::list_place(const Place& place) {
  PyObject* object = place.object.ptr();
  if (place.key) {
    contents_.push_back(PyDict_GetItem(object, place.key.ptr()));
    return 1;
  }
  const std::size_t from = contents_.size();
  const Shape& shape = shapes_[shapes_.number(object)];
  list_items(object, shape, contents_, kept_);
  const std::size_t item_count = contents_.size() - from;
  list_attributes(object, shape, contents_, kept_);
  return item_count;
}

bool Snapshots::is_as_it_began(const Place& place, std::size_t from, std::size_t item_count) {
  const auto is_same = [&](PyObject* now, const py::object& first) {
    if (now == first.ptr()) return true;
    if (now == nullptr || !first || Py_TYPE(now) != Py_TYPE(first.ptr())) return false;
    return (PyLong_CheckExact(now) || PyUnicode_CheckExact(now) || PyBytes_CheckExact(now)) &&
           first.equal(py::handle(now));
  };
  return item_count == place.item_count &&
         std::ranges::equal(std::span(contents_).subspan(from), place.first, is_same);
}

void Snapshots::set_place(const Place& place, std::span<const py::object> contents, std::size_t item_count) {
  PyObject* object = place.object.ptr();
  if (!place.key) {
    const Shape& shape = shapes_[shapes_.number(object)];
    set_items(object, shape, contents.first(item_count));
    set_attributes(object, shape, contents.subspan(item_count));
  } else if (contents[0]) {
    place.object[place.key] = contents[0];
  } else if (PyDict_DelItem(object, place.key.ptr()) < 0) {
    PyErr_Clear();  // it was not there
  }
}

void Snapshots::put_back(std::span<const Place> places) {
  for (const Place& place : places) {
    contents_.clear();
    if (!is_as_it_began(place, 0, list_place(place))) set_place(place, place.first, place.item_count);
  }
  kept_.clear();
}

void Snapshots::reset() {
  if (!stand_ins_.empty()) stand_ins_.clear();
  put_back(places_);
}

py::object Snapshots::aside(py::handle work) {
  std::vector<Place> present = places_;
  for (Place& place : present) note_contents(place);
  const py::object stand_ins = stand_ins_.attr("copy")();
  py::object result = call(work);
  stand_ins_.clear();
  stand_ins_.attr("update")(stand_ins);
  put_back(present);
  return result;
}

// ---- Writing

std::uint32_t Snapshots::atom_by_address(PyObject* object) {
  if (pinned_.find(object) == AddressMap::absent) {
    pinned_.add(object, atoms_.size());
    atoms_.push_back(py::reinterpret_borrow<py::object>(object));
  }
  return pinned_.find(object);
}

std::uint32_t Snapshots::atom_by_value(PyObject* object, const Shape& shape) {
  auto key = py::reinterpret_borrow<py::object>(object);
  if (PyFloat_Check(object)) {  // -0.0 equals 0.0, and a NaN nothing
    const double number = PyFloat_AS_DOUBLE(object);
    if (std::isnan(number) || (number == 0 && std::signbit(number))) key = py::repr(key);
  }
  if (PyObject* known = PyDict_GetItem(shape.atoms.ptr(), key.ptr())) return small_number(known);
  const std::uint32_t number = atom_by_address(object);
  shape.atoms[key] = number;
  return number;
}

void Snapshots::put(std::uint64_t number) {
  for (; number >= 128; number >>= 7) bytes_.push_back(static_cast<char>(number | 128));
  bytes_.push_back(static_cast<char>(number));
}

void Snapshots::put(Tag tag, std::uint64_t number) {
  put(number << tag_bits | static_cast<std::uint64_t>(tag));
}

bool Snapshots::take(py::handle root, bool with_places) {
  for (;;) {
    try {
      write_all(root, with_places);
      return true;
    } catch (const Obstacle& obstacle) {
      if (!keeper_.attr("overcome")(py::handle(obstacle.object)).cast<bool>()) return false;
    }
  }
}

py::list Snapshots::objects_in(py::handle root, bool with_places) {
  py::list objects;
  noted_ = objects;
  take(root, with_places);
  noted_ = {};
  return objects;
}

void Snapshots::write_all(py::handle root, bool with_places) {
  bytes_.clear();
  counters_.clear();
  contents_.clear();
  kept_.clear();
  written_.clear();
  progress_.clear();
  cells_.clear();
  depth_ = 0;
  if (with_places) write_places();  // first, since an iterator over one needs its contents
  put(0);
  write(root.ptr());
  // NOLINTNEXTLINE(modernize-loop-convert): a cell's contents may bring more cells
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) write(PyCell_GET(cells_[cell]));
  kept_.clear();
}

void Snapshots::write_places() {
  for (std::size_t number = 0; number < places_.size(); ++number) {
    contents_.clear();
    const std::size_t item_count = list_place(places_[number]);
    if (is_as_it_began(places_[number], 0, item_count)) continue;
    put(number + 1);
    put(item_count);
    write_contents(0, contents_.size());
  }
}

void Snapshots::write(PyObject* object) {
  if (object == nullptr) return put(Tag::unset, 0);
  if (PyLong_CheckExact(object)) {
    int overflow = 0;
    const std::int64_t number = PyLong_AsLongLongAndOverflow(object, &overflow);
    if (overflow == 0 && -most_inline < number && number < most_inline)
      return put(Tag::whole_number, number < 0 ? -2 * number - 1 : 2 * number);
  }
  const bool may_be_known = Py_REFCNT(object) > 1;
  if (may_be_known) {
    if (const std::uint32_t atom = pinned_.find(object); atom != AddressMap::absent)
      return put(Tag::atom, atom);
  }
  const std::uint32_t shape_number = shapes_.number(object);
  const Shape& shape = shapes_[shape_number];
  if (shape.form == Form::value) return put(Tag::atom, atom_by_value(object, shape));
  if (shape.form == Form::constant || (shape.form == Form::function && is_of_a_library(object)))
    return put(Tag::atom, atom_by_address(object));
  if (shape.is_card && in_slot(object, shape.slots[0]) == Py_None)
    return write(in_slot(object, shape.slots[1]));
  if (shape.form == Form::counter) return write_counter(object);
  if (shape.form == Form::opaque || shape.form == Form::of_class || depth_ > most_depth)
    throw Obstacle{object};
  if (is_tracked(shape) && may_be_known) return write_shared(object, shape_number);
  write_object(object, shape_number, is_tracked(shape));
}

// One that may have several names.
void Snapshots::write_shared(PyObject* object, std::uint32_t shape_number) {
  if (const std::uint32_t earlier = written_.find(object); earlier != AddressMap::absent) {
    if (progress_[earlier] == unmade) throw Obstacle{object};
    return put(Tag::earlier, earlier);
  }
  written_.add(object, progress_.size());
  if (!stand_ins_.empty() && !noted_) {
    if (PyObject* maker = PyDict_GetItem(stand_ins_.ptr(), owned(PyLong_FromVoidPtr(object)).ptr())) {
      PyObject* stand_in = kept_.emplace_back(call(maker)).ptr();
      return write_object(stand_in, shapes_.number(stand_in), true);
    }
  }
  write_object(object, shape_number, true);
}

void Snapshots::write_object(PyObject* object, std::uint32_t shape_number, bool is_tracked) {
  const Shape& shape = shapes_[shape_number];
  const std::size_t number = progress_.size();
  if (is_tracked) progress_.push_back(is_filled_later(shape.form) ? unfinished : unmade);
  if (noted_ && is_tracked) PyList_Append(noted_.ptr(), object);
  put(Tag::object, shape_number);
  const std::size_t from = contents_.size();
  ++depth_;
  if (shape.form == Form::cell) {
    cells_.push_back(object);
  } else if (shape.form != Form::instance) {
    write_items(object, shape);
  }
  if (is_tracked) progress_[number] = unfinished;
  if (shape.has_attributes()) {
    list_attributes(object, shape, contents_, kept_);
    write_contents(from, contents_.size());
    contents_.resize(from);
  }
  --depth_;
  if (is_tracked) progress_[number] = finished;
}

void Snapshots::write_items(PyObject* object, const Shape& shape) {
  const std::size_t from = contents_.size();
  try {
    list_items(object, shape, contents_, kept_);
  } catch (const py::error_already_set& error) {
    if (!error.matches(PyExc_Exception)) throw;
    throw Obstacle{object};
  }
  if (shape.form == Form::function) pin(contents_[from + 1]);  // its globals
  const bool is_set = shape.form == Form::set || shape.form == Form::frozen_set;
  const std::size_t stride = shape.form == Form::dict ? 2 : 1;
  if (is_set || shape.form == Form::dict || shape.form == Form::iterator || shape.form == Form::parts) {
    for (std::size_t at = from; at < contents_.size(); at += stride) require_finished(contents_[at]);
  }
  is_set && !shape.is_ordered ? write_set(from) : write_contents(from, contents_.size());
  contents_.resize(from);
}

// A key's hash, or an iterator's place, may depend on contents that would not be there yet.
void Snapshots::require_finished(PyObject* object) const {
  const std::uint32_t number = written_.find(object);
  if (number == AddressMap::absent || progress_[number] == finished) return;
  if (Py_TYPE(object)->tp_hash != PyBaseObject_Type.tp_hash) throw Obstacle{object};
}

void Snapshots::write_contents(std::size_t from, std::size_t to) {
  put(to - from);
  for (std::size_t at = from; at < to; ++at) write(contents_[at]);
}

// In an order that does not depend on how the set came about, unless its items refer to each other by
// position.
void Snapshots::write_set(std::size_t from) {
  const std::size_t to = contents_.size();
  const std::size_t tracked = progress_.size();
  put(to - from);
  const std::size_t start = bytes_.size();
  std::vector<std::string> items;
  for (std::size_t at = from; at < to; ++at) {
    write(contents_[at]);
    items.push_back(bytes_.substr(start));
    bytes_.resize(start);
  }
  if (progress_.size() == tracked) std::ranges::sort(items);
  for (const std::string& item : items) bytes_ += item;
}

void Snapshots::write_counter(PyObject* counter) {
  static const py::handle form = PyUnicode_InternFromString("_form");
  const py::object held = py::getattr(counter, form);
  const std::span<PyObject*> parts = items_of(held);  // its sites, its constant and its terms
  put(Tag::counter, atom_by_value(parts[0], shapes_[shapes_.number(parts[0])]));
  counters_.begin_counter(small_number(parts[1]));
  for (PyObject* term : items_of(parts[2]))
    counters_.add_term(small_number(items_of(term)[0]), small_number(items_of(term)[1]));
}

// ---- Reading

std::uint64_t Snapshots::get() {
  std::uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<std::uint8_t>(*next_++);
    number |= static_cast<std::uint64_t>(byte & 127) << shift;
    if (byte < 128) return number;
  }
}

py::object Snapshots::restore(std::string_view bytes) {
  reset();
  return read_all(bytes, true);
}

py::object Snapshots::rebuild(std::string_view bytes) { return read_all(bytes, false); }

py::object Snapshots::read_all(std::string_view bytes, bool with_places) {
  next_ = bytes.data();
  counters_read_ = 0;
  made_.clear();
  parts_.clear();
  empty_cells_.clear();
  while (const std::size_t number = get()) {
    const std::size_t item_count = get();
    const std::span<const py::object> contents = read_contents();
    if (with_places) set_place(places_[number - 1], contents, item_count);
    parts_.clear();
  }
  py::object root = read();
  // NOLINTNEXTLINE(modernize-loop-convert): a cell's contents may bring more cells
  for (std::size_t cell = 0; cell < empty_cells_.size(); ++cell) {
    const py::object contents = read();
    PyCell_Set(empty_cells_[cell].ptr(), contents.ptr());
  }
  made_.clear();
  empty_cells_.clear();
  return root;
}

py::object Snapshots::read() {
  const std::uint64_t word = get();
  const std::uint64_t number = word >> tag_bits;
  switch (static_cast<Tag>(word & ((1 << tag_bits) - 1))) {
    case Tag::whole_number: {
      const auto half = static_cast<std::int64_t>(number / 2);
      return owned(PyLong_FromLongLong(number % 2 == 0 ? half : -half - 1));
    }
    case Tag::atom:
      return atoms_[number];
    case Tag::earlier:
      return made_[number];
    case Tag::object:
      return read_object(shapes_[number]);
    case Tag::counter:
      return read_counter(number);
    default:
      return {};
  }
}

// They stay on the stack until the caller drops them.
std::span<const py::object> Snapshots::read_contents() {
  const std::size_t from = parts_.size();
  for (std::size_t count = get(); count > 0; --count) {
    py::object part = read();
    parts_.push_back(std::move(part));
  }
  return std::span(parts_).subspan(from);
}

py::object Snapshots::read_object(const Shape& shape) {
  const std::size_t from = parts_.size();
  const std::size_t number = made_.size();
  py::object object = make_empty(shape);
  if (is_tracked(shape)) made_.push_back(object);
  if (shape.form == Form::cell) {
    empty_cells_.push_back(object);
  } else if (!object) {
    object = make_from(shape, read_contents());
    if (is_tracked(shape)) made_[number] = object;
  } else if (shape.form != Form::instance) {
    set_items(object.ptr(), shape, read_contents());
  }
  parts_.resize(from);
  if (shape.has_attributes()) set_attributes(object.ptr(), shape, read_contents());
  parts_.resize(from);
  return object;
}

py::object Snapshots::read_counter(std::uint32_t sites) {
  const std::uint32_t position = counters_read_++;
  const std::uint32_t number = counter_keys_.number(std::uint64_t{position} << 32 | sites);
  if (number == fresh_counters_.size())
    fresh_counters_.push_back(keeper_.attr("counter_at")(position, atoms_[sites]));
  return fresh_counters_[number];
}

}  // namespace oddsmith::python
