#include "api/write/reading_json.hpp"

namespace oddsmith::api {
namespace {

void write_texts(JsonWriter& json, std::string_view key, const std::vector<std::string>& texts) {
  json.key(key).begin_array(Spacing::one_line);
  for (const std::string& text : texts) json.string(text);
  json.end();
}

void write_pairs(JsonWriter& json, std::string_view key, const Reading::Pairs& pairs) {
  if (pairs.empty()) return;
  json.key(key).begin_array(Spacing::one_line);
  for (const auto& [one, other] : pairs) json.begin_array().string(one).string(other).end();
  json.end();
}

void write_place(JsonWriter& json, Place place) {
  if (place.line == 0 || place.line == SIZE_MAX) return;
  json.key("line").integer(static_cast<std::int64_t>(place.line));
  if (place.column > 0) json.key("column").integer(static_cast<std::int64_t>(place.column));
}

void write_origins(JsonWriter& json, const std::vector<Origin>& origins) {
  json.begin_array(Spacing::one_line);
  for (const auto& [place, text] : origins) {
    write_place(json.begin_object(), place);
    json.key("text").string(text).end();
  }
  json.end();
}

void write_summary(JsonWriter& json, const Reading& reading) {
  json.key("shape").string(reading.shape).key("description").string(reading.description);
  write_texts(json, "left_out", reading.left_out);
}

}  // namespace

void write_reading(JsonWriter& json, std::string_view key, const Reading& reading) {
  write_summary(json.key(key).begin_object(), reading);
  write_texts(json, "notes", reading.notes);
  write_pairs(json, "disagreeing", reading.disagreeing);
  write_pairs(json, "unknown", reading.unknown);
  write_pairs(json, "simulated", reading.simulated);
  if (!reading.cells.empty()) {
    write_origins(json.key("rows"), reading.row_names);
    write_origins(json.key("columns"), reading.column_names);
    json.key("cells").begin_array();
    for (const std::vector<Origin>& row : reading.cells) write_origins(json, row);
    json.end();
  }
  json.end();
}

void write_data_of(JsonWriter& json, const Error& error) {
  if (const auto* at_fault = dynamic_cast<const FileError*>(&error)) write_place(json, at_fault->place());
  const auto* ambiguity = dynamic_cast<const AmbiguityError*>(&error);
  if (ambiguity == nullptr) return;
  json.key("readings").begin_array();
  for (const Reading& reading : ambiguity->readings()) {
    write_summary(json.begin_object(), reading);
    Reading::Pairs options;
    for (const auto& [name, value] : reading.options)
      options.emplace_back(name, value.empty() ? "true" : value);
    write_pairs(json, "options", options);
    json.end();
  }
  json.end();
}

}  // namespace oddsmith::api
