#include "python/native/simulator/set_layout.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace oddsmith::python {
namespace {

// A layout is the table's mask and where pop() looks next. Then for each entry that is or was in use, it has
// twice the position, and 1 more if the item is gone.
using Word = std::uint32_t;
constexpr std::size_t head_words = 2;

// What Python leaves where an item was.
setentry gone() {
  static const setentry entry = [] {
    py::set set;
    set.add(0);
    PySet_Discard(set.ptr(), py::int_(0).ptr());
    return reinterpret_cast<PySetObject*>(set.ptr())->table[0];
  }();
  return entry;
}

void install(PySetObject& set, const std::vector<setentry>& table) {
  auto* entries = table.size() == PySet_MINSIZE ? set.smalltable : PyMem_New(setentry, table.size());
  if (entries == nullptr) throw std::bad_alloc();
  if (set.table != set.smalltable) PyMem_Free(set.table);
  std::ranges::copy(table, set.table = entries);
  set.mask = std::ssize(table) - 1;
  set.fill = std::ranges::count_if(table, [](const setentry& entry) { return entry.key != nullptr; });
}

}  // namespace

py::object layout_of(PyObject* set) {
  const auto& own = *reinterpret_cast<PySetObject*>(set);
  std::vector<Word> words{static_cast<Word>(own.mask), static_cast<Word>(own.finger)};
  for (Py_ssize_t at = 0; at <= own.mask; ++at) {
    PyObject* key = own.table[at].key;
    if (key == nullptr) continue;
    const bool is_gone = key == gone().key;
    if (!is_gone && key != Py_None && Py_TYPE(key)->tp_hash == PyBaseObject_Type.tp_hash) return py::none();
    words.push_back(static_cast<Word>(2 * at) + (is_gone ? 1 : 0));
  }
  return py::bytes(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Word));
}

void lay_out(PyObject* set, py::handle layout, std::span<const py::object> items) {
  auto& own = *reinterpret_cast<PySetObject*>(set);
  if (layout.is_none() || own.used != std::ssize(items)) return;
  const auto bytes = layout.cast<std::string_view>();
  std::vector<Word> words(bytes.size() / sizeof(Word));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  std::vector<setentry> table(std::size_t{words[0]} + 1);
  auto item = items.begin();
  for (const Word word : std::span(words).subspan(head_words)) {
    table[word / 2] = word % 2 == 1 ? gone() : setentry{item->ptr(), py::hash(*item)};
    item += 1 - word % 2;
  }
  const std::vector<setentry> before(own.table, own.table + own.mask + 1);
  install(own, table);
  own.finger = words[1];
  // A copy of an item has another hash if that depends on an address somewhere inside it.
  const auto is_found = [&](const py::object& each) { return PySet_Contains(set, each.ptr()) == 1; };
  if (!std::ranges::all_of(items, is_found)) install(own, before);
}

}  // namespace oddsmith::python
