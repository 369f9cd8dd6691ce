#include "api/write/reading_document.hpp"

namespace oddsmith::api {
namespace {

void write_texts(Document& document, std::string_view key, const std::vector<std::string>& texts) {
  document.key(key).begin_array(Spacing::one_line);
  for (const std::string& text : texts) document.string(text);
  document.end();
}

void write_pairs(Document& document, std::string_view key, const Reading::Pairs& pairs) {
  if (pairs.empty()) return;
  document.key(key).begin_array(Spacing::one_line);
  for (const auto& [one, other] : pairs) document.begin_array().string(one).string(other).end();
  document.end();
}

void write_place(Document& document, Place place) {
  if (place.line == 0 || place.line == SIZE_MAX) return;
  document.key("line").integer(static_cast<std::int64_t>(place.line));
  if (place.column > 0) document.key("column").integer(static_cast<std::int64_t>(place.column));
}

void write_origins(Document& document, const std::vector<Origin>& origins) {
  document.begin_array(Spacing::one_line);
  for (const auto& [place, text] : origins) {
    write_place(document.begin_object(), place);
    document.key("text").string(text).end();
  }
  document.end();
}

void write_summary(Document& document, const Reading& reading) {
  document.key("shape").string(reading.shape).key("description").string(reading.description);
  write_texts(document, "left_out", reading.left_out);
}

}  // namespace

void write_reading(Document& document, std::string_view key, const Reading& reading) {
  write_summary(document.key(key).begin_object(), reading);
  write_texts(document, "notes", reading.notes);
  write_pairs(document, "disagreeing", reading.disagreeing);
  write_pairs(document, "unknown", reading.unknown);
  write_pairs(document, "simulated", reading.simulated);
  if (!reading.cells.empty()) {
    write_origins(document.key("rows"), reading.row_names);
    write_origins(document.key("columns"), reading.column_names);
    document.key("cells").begin_array();
    for (const std::vector<Origin>& row : reading.cells) write_origins(document, row);
    document.end();
  }
  document.end();
}

void write_data_of(Document& document, const Error& error) {
  if (const auto* at_fault = dynamic_cast<const FileError*>(&error)) write_place(document, at_fault->place());
  const auto* ambiguity = dynamic_cast<const AmbiguityError*>(&error);
  if (ambiguity == nullptr) return;
  document.key("readings").begin_array();
  for (const Reading& reading : ambiguity->readings()) {
    write_summary(document.begin_object(), reading);
    Reading::Pairs options;
    for (const auto& [name, value] : reading.options)
      options.emplace_back(name, value.empty() ? "true" : value);
    write_pairs(document, "options", options);
    document.end();
  }
  document.end();
}

}  // namespace oddsmith::api
