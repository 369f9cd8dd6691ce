#include "python/native/objects.hpp"

#include <algorithm>

#include "api/read/reading.hpp"
#include "api/write/output.hpp"
#include "python/native/floats.hpp"
#include "solver/error.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::python {
namespace {

// Long integers cross in base 16, which takes linear time both ways.
constexpr int hexadecimal = 16;

Integer integer_of(py::handle number) {
  const py::object whole = owned(PyNumber_Index(number.ptr()));
  int overflow = 0;
  Integer integer = PyLong_AsLongLongAndOverflow(whole.ptr(), &overflow);
  if (overflow != 0)
    mpz_set_str(raw(integer), owned(PyNumber_ToBase(whole.ptr(), hexadecimal)).cast<std::string>().c_str(),
                0);
  return integer;
}

py::object decoded(const std::string& text) {
  return owned(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

void raise_as(py::handle type, const std::string& text) { PyErr_SetObject(type.ptr(), decoded(text).ptr()); }

// The options of each reading are keywords. `map` is a list.
void raise_with_readings(const api::AmbiguityError& error) {
  py::list readings;
  for (const api::Reading& reading : error.readings()) {
    py::dict options;
    for (auto [name, value] : reading.options) {
      std::ranges::replace(name, '-', '_');
      if (name == "map") {
        options.attr("setdefault")(name, py::list()).attr("append")(decoded(value));
      } else {
        options[name.c_str()] = value.empty() ? py::bool_(true) : decoded(value);
      }
    }
    py::list left_out;
    for (const std::string& what : reading.left_out) left_out.append(decoded(what));
    readings.append(py::dict(py::arg("shape") = reading.shape,
                             py::arg("description") = decoded(reading.description),
                             py::arg("left_out") = left_out, py::arg("options") = options));
  }
  const py::object raised = classes().game_error(decoded(error.whole().worded(as_keyword)));
  raised.attr("readings") = readings;
  PyErr_SetObject(classes().game_error.ptr(), raised.ptr());
}

}  // namespace

const Classes& classes() {
  const auto find = [](const char* module, const char* name) {
    return py::object(py::module_::import(module).attr(name)).release();
  };
  static const Classes found{find("fractions", "Fraction"),
                             find("decimal", "Decimal"),
                             find("enum", "Enum"),
                             find("functools", "cached_property"),
                             find("oddsmith._bounds", "Bounds"),
                             find("oddsmith._nodes", "Node"),
                             find("oddsmith._nodes", "Unstated"),
                             find("oddsmith._values", "GameError"),
                             find("oddsmith._values", "LimitError")};
  return found;
}

std::string brief(py::handle object) {
  return call(py::module_::import("oddsmith._values").attr("brief"), object).cast<std::string>();
}

std::string text_of(py::handle object) {
  return PyUnicode_Check(object.ptr()) ? object.cast<std::string>()
                                       : owned(enter_python(PyObject_Str, object.ptr())).cast<std::string>();
}

std::string name_of(py::handle object) {
  return PyUnicode_Check(object.ptr()) ? text_of(object) : brief(object);
}

Rational rational_of(py::handle number, const char* role) {
  if (PyLong_Check(number.ptr())) return Rational(integer_of(number));
  if (is_instance(number, classes().fraction))
    return ratio(integer_of(number.attr("_numerator")), integer_of(number.attr("_denominator")));
  const std::optional<Rational> read = PyFloat_Check(number.ptr()) ? meant_by(PyFloat_AS_DOUBLE(number.ptr()))
                                                                   : parse_rational(text_of(number));
  if (read) return *read;
  throw InputError(message("{} must be a number such as 2, 0.25 or \"1/3\", not {}", role, brief(number)));
}

std::int64_t whole_number_of(py::handle number, const char* role) {
  if (PyLong_Check(number.ptr())) {
    int overflow = 0;
    const std::int64_t whole = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
    if (overflow == 0) return whole;
  }
  const Rational read = rational_of(number, role);
  if (denominator(read) != 1)
    throw InputError(message("{} must be a whole number, not {}", role, brief(number)));
  if (abs(read) > INT64_MAX) throw LimitError(message("{} is past the limit of {}", role, INT64_MAX));
  return numerator(read).convert_to<std::int64_t>();
}

Value value_of(py::handle fraction_or_bounds) {
  if (!is_instance(fraction_or_bounds, classes().bounds)) return rational_of(fraction_or_bounds, "a value");
  return {rational_of(fraction_or_bounds.attr("lower"), "a bound"),
          rational_of(fraction_or_bounds.attr("upper"), "a bound")};
}

py::object to_python(const Integer& number) {
  if (mpz_fits_slong_p(raw(number)) != 0) return py::int_(mpz_get_si(raw(number)));
  std::string digits(mpz_sizeinbase(raw(number), hexadecimal) + 2, '\0');
  return owned(PyLong_FromString(mpz_get_str(digits.data(), hexadecimal, raw(number)), nullptr, hexadecimal));
}

// Fraction's constructor would reduce it again, in quadratic time.
py::object to_python(const Rational& number) {
  auto* type = reinterpret_cast<PyTypeObject*>(classes().fraction.ptr());
  py::object fraction = owned(type->tp_alloc(type, 0));
  fraction.attr("_numerator") = to_python(numerator(number));
  fraction.attr("_denominator") = to_python(denominator(number));
  return fraction;
}

py::object to_python(const Value& value) {
  if (value.is_exact()) return to_python(value.exact());
  return call(classes().bounds, to_python(value.lower()), to_python(value.upper()));
}

py::object to_python(const Worth& worth) {
  return worth.infinite == 0 ? to_python(worth.value) : py::float_(worth.approx());
}

std::string as_keyword(const Mention& mention) {
  const auto& [name, value] = mention;
  if (mention.is_command()) return "oddsmith." + value + "()";
  if (name == "json" || name == "csv" || name == "plot") return '.' + name + "()";
  if (name == "get" && !value.empty()) return ".get(\"" + value + "\")";
  std::string key = name;
  std::ranges::replace(key, '-', '_');
  const bool is_bare = value.find_first_not_of("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") == std::string::npos;
  return key + '=' + (is_bare || value.starts_with('\'') ? value : '"' + value + '"');
}

void raise_in_python() {
  try {
    throw;
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (const py::builtin_exception& error) {
    error.set_error();
  } catch (const api::AmbiguityError& error) {
    raise_with_readings(error);
  } catch (const LimitError& error) {
    raise_as(classes().limit_error, error.whole().worded(as_keyword));
  } catch (const Error& error) {
    raise_as(classes().game_error, error.whole().worded(as_keyword));
  } catch (const std::bad_alloc&) {
    raise_as(classes().limit_error, "the process is out of memory; allow it more");
  } catch (const api::ClosedPipe&) {
    errno = EPIPE;
    PyErr_SetFromErrno(PyExc_OSError);
  } catch (const std::exception& error) {
    raise_as(PyExc_RuntimeError, error.what());
  }
}

}  // namespace oddsmith::python
