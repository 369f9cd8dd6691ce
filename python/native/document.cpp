#include "python/native/document.hpp"

#include <cmath>

#include "api/write/write.hpp"

namespace oddsmith::python {
namespace {

class PythonDocument final : public api::Document {
 public:
  explicit PythonDocument(std::optional<std::string> member) : member_(std::move(member)) {}

  py::object whole() const { return whole_[0]; }

  bool wants(std::string_view member) const override { return !member_ || *member_ == member; }

  Document& key(std::string_view name) override {
    if (open_.size() == 2) is_wanted_ = wants(name);
    if (is_wanted_) key_ = text(name);
    return *this;
  }
  Document& end() override {
    open_.pop_back();
    return *this;
  }

  Document& string(std::string_view value) override { return is_wanted_ ? add(text(value)) : *this; }
  Document& integer(std::int64_t value) override { return is_wanted_ ? add(py::int_(value)) : *this; }
  Document& boolean(bool value) override { return is_wanted_ ? add(py::bool_(value)) : *this; }
  Document& number(const Value& value) override { return is_wanted_ ? add(to_python(value)) : *this; }
  Document& real(double value) override {
    return is_wanted_ ? add(std::isfinite(value) ? py::object(py::float_(value)) : py::none()) : *this;
  }

 private:
  static py::object text(std::string_view bytes) {
    return owned(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
  }

  Document& begin(bool is_object, api::Spacing /*spacing*/) override {
    py::object container;
    if (is_wanted_) add(container = is_object ? py::object(py::dict()) : py::list());
    open_.push_back(container);
    return *this;
  }

  Document& add(const py::object& value) {
    if (PyList_Check(open_.back().ptr())) {
      py::reinterpret_borrow<py::list>(open_.back()).append(value);
    } else {
      open_.back()[key_] = value;
    }
    return *this;
  }

  std::optional<std::string> member_;
  py::list whole_;
  std::vector<py::object> open_{whole_};
  py::object key_;
  bool is_wanted_ = true;
};

}  // namespace

py::object document_of(const api::Result& result, const std::optional<std::string>& member) {
  PythonDocument document(member);
  api::describe(result, document);
  return document.whole();
}

}  // namespace oddsmith::python
