#include "python/native/shares.hpp"

#include "solver/error.hpp"

namespace oddsmith::python {
namespace {

// Negative for what is negative, too long, or no int.
std::int64_t small_count(PyObject* number) {
  int overflow = 0;
  return PyLong_Check(number) ? PyLong_AsLongLongAndOverflow(number, &overflow) : -1;
}

Share any_share(py::handle number, const char* role) {
  const Rational read = rational_of(number, role);
  if (read < 0) throw InputError(message("{} cannot be negative, as {} is", role, brief(number)));
  return {numerator(read), denominator(read)};
}

}  // namespace

Weight Shares::total() const {
  Weight sum;
  for (const Weight& weight : weights_) sum += weight;
  return sum;
}

Weight Shares::widened(const Share& share) {
  const Weight common = least_common_multiple(bottom_, share.bottom);
  if (common != bottom_) {
    const Weight factor = exact_quotient(common, bottom_);
    for (Weight& weight : weights_) weight = weight * factor;
    bottom_ = common;
  }
  return share.top * exact_quotient(common, share.bottom);
}

Share ShareReader::read(py::handle number, const char* role) {
  if (number.is(last_)) return last_share_;
  if (const std::int64_t count = small_count(number.ptr()); count >= 0) return {count, 1};
  if (py::type::handle_of(number).is(classes().fraction)) {
    const std::int64_t top = small_count(number.attr(numerator_).ptr());
    const std::int64_t bottom = small_count(number.attr(denominator_).ptr());
    last_share_ = top >= 0 && bottom > 0 ? Share{top, bottom} : any_share(number, role);
  } else if (PyUnicode_CheckExact(number.ptr()) || PyFloat_CheckExact(number.ptr())) {
    const Key spelling(number, role);
    const std::optional<std::uint32_t> known = spellings_.find(spelling);
    last_share_ = known ? spelt_[*known] : spelt_.emplace_back(any_share(number, role));
    if (!known) spellings_.number(spelling);
  } else {
    return any_share(number, role);
  }
  last_ = py::reinterpret_borrow<py::object>(number);
  return last_share_;
}

}  // namespace oddsmith::python
