#include "python/native/writing.hpp"

#include "api/write/output.hpp"
#include "solver/error.hpp"

namespace oddsmith::python {
namespace {

// Some of the pieces, joined; empty at their end.
std::string next_batch(py::handle iterator) {
  constexpr std::size_t batch_bytes = 1 << 20;
  std::string batch;
  while (batch.size() < batch_bytes) {
    PyObject* piece = enter_python(PyIter_Next, iterator.ptr());
    if (piece == nullptr && PyErr_Occurred() == nullptr) break;
    batch += owned(piece).cast<std::string_view>();
  }
  return batch;
}

}  // namespace

void write_file(const std::string& path, py::handle pieces) {
  if (path.empty() || path.find('\0') != std::string::npos)
    throw InputError("the path of a file cannot be empty, or hold a zero byte");
  const py::iterator iterator = py::iter(pieces);
  const WithoutGil released;
  api::Output output(path == "-" ? "./-" : path, "the file", [] {
    const WithGil held;
    handle_signals();
  });
  const auto read = [&] {
    const WithGil held;
    return next_batch(iterator);
  };
  for (std::string batch = read(); !batch.empty(); batch = read()) output.write(batch);
  output.flush_to_disk();
  output.put_in_place();
}

}  // namespace oddsmith::python
