// JSON with its numbers kept as text, so that 0.1 and 1e400 are read exactly.
//
// Errors name the file and the line. `//` comments are allowed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "api/read/text_file.hpp"

namespace oddsmith::api {

inline constexpr std::size_t max_json_depth = 64;

enum class JsonKind : std::uint8_t { null, boolean, number, string, array, object, end };

// A value, the start of an array or object, or the `end` of one. The views last for the call.
struct JsonEvent {
  JsonKind kind = JsonKind::null;
  std::string_view key;   // in the object around it, if any
  std::string_view text;  // a string's content; else as written: "1e400", "true", "null"
  std::size_t line = 0;
  std::size_t depth = 0;  // how many arrays and objects are around it
};

// Streams every value of the file. There may be several at depth 0, as in JSON Lines.
void stream_json(TextFile& file, const std::function<void(const JsonEvent&)>& on_event);

struct JsonValue {
  JsonKind kind = JsonKind::null;
  std::string key;
  std::string text;
  std::size_t line = 0;
  std::vector<JsonValue> items;  // in the file's order; an object's keys may repeat

  bool is_scalar() const { return kind != JsonKind::array && kind != JsonKind::object; }
  const JsonValue* find(std::string_view wanted_key) const;  // null if there is none
};

// Builds one value after another from their events.
class JsonTree {
 public:
  bool add(const JsonEvent& event);  // whether it completes a value
  const JsonValue& root() const { return root_; }

 private:
  JsonValue root_;
  std::vector<JsonValue*> open_;
};

// Each value at depth 0 in turn or, where that is an array, each of its items. Only one is held at a time.
void read_json_records(TextFile& file, const std::function<void(const JsonValue&)>& on_record);

}  // namespace oddsmith::api
