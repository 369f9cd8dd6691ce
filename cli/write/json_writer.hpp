#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "cli/rules/parameters.hpp"
#include "cli/write/output.hpp"
#include "solver/number/value.hpp"

namespace oddsmith::cli {

inline constexpr std::string_view answer_format = "oddsmith/1";

// Writes JSON as it goes, so that a table's rows need not be held. Calls chain:
// json.key("trials").integer(1000).
class JsonWriter {
 public:
  enum class Layout { lines, one_line };

  explicit JsonWriter(Output& out) : out_(out) {}

  JsonWriter& begin_object(Layout layout = Layout::lines) { return begin('{', '}', layout); }
  JsonWriter& begin_array(Layout layout = Layout::lines) { return begin('[', ']', layout); }
  JsonWriter& end();
  JsonWriter& key(std::string_view name);

  JsonWriter& string(std::string_view text);
  JsonWriter& integer(std::int64_t number);
  JsonWriter& real(double number);  // null unless finite
  JsonWriter& boolean(bool truth);
  JsonWriter& number(const Value& value);  // {"exact", "approx"} or {"lower", "upper", "approx"}
  JsonWriter& setting(const Setting& setting);

  // Opens the outermost object, with its "format" and "game".
  JsonWriter& begin_document(std::string_view game);
  // The member "parameters".
  JsonWriter& parameters(const Parameters& parameters);

 private:
  struct Level {
    char closer;
    Layout layout;
    bool empty = true;
  };

  JsonWriter& begin(char opener, char closer, Layout layout);
  JsonWriter& scalar(std::string_view text);
  void new_line();

  Output& out_;
  std::vector<Level> levels_;
  bool after_key_ = false;
};

}  // namespace oddsmith::cli
