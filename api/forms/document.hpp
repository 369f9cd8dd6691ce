// A result is walked once, into a document of objects, arrays and numbers. JSON is one form of it, and
// Python's dicts are another. docs/formats.md gives its members.
#pragma once

#include <cstdint>
#include <string_view>

#include "api/options/parameters.hpp"
#include "solver/number/value.hpp"

namespace oddsmith::api {

inline constexpr std::string_view answer_format = "oddsmith/1";

enum class Spacing : std::uint8_t { lines, one_line };  // where a document becomes text

// Takes a document piece by piece, so that a table's rows need not be held. Calls chain:
// document.key("trials").integer(1000).
class Document {
 public:
  virtual ~Document() = default;

  Document& begin_object(Spacing spacing = Spacing::lines) { return begin(true, spacing); }
  Document& begin_array(Spacing spacing = Spacing::lines) { return begin(false, spacing); }
  virtual Document& end() = 0;
  virtual Document& key(std::string_view name) = 0;

  virtual Document& string(std::string_view text) = 0;
  virtual Document& integer(std::int64_t number) = 0;
  virtual Document& real(double number) = 0;  // null unless finite
  virtual Document& boolean(bool truth) = 0;
  virtual Document& number(const Value& value) = 0;

  // False for a member of the outermost object that would be thrown away, and so need not be worked out.
  virtual bool wants(std::string_view /*member*/) const { return true; }

  Document& setting(const Setting& setting);
  Document& parameters(const Parameters& parameters);  // the member of that name

 private:
  virtual Document& begin(bool is_object, Spacing spacing) = 0;
};

}  // namespace oddsmith::api
