#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "api/options/parameters.hpp"
#include "api/write/forms/presentation.hpp"
#include "solver/number/value.hpp"

namespace oddsmith::api {

inline constexpr std::string_view answer_format = "oddsmith/1";

enum class Spacing : std::uint8_t { lines, one_line };

// Writes JSON as it goes, so that a table's rows need not be held. Calls chain:
// json.key("trials").integer(1000).
class JsonWriter {
 public:
  explicit JsonWriter(Sink& out) : out_(out) {}

  JsonWriter& begin_object(Spacing spacing = Spacing::lines) { return begin('{', '}', spacing); }
  JsonWriter& begin_array(Spacing spacing = Spacing::lines) { return begin('[', ']', spacing); }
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
    Spacing spacing;
    bool empty = true;
  };

  JsonWriter& begin(char opener, char closer, Spacing spacing);
  JsonWriter& scalar(std::string_view text);
  void new_line();

  Sink& out_;
  std::vector<Level> levels_;
  bool after_key_ = false;
};

}  // namespace oddsmith::api
