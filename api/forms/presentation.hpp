// Where a result goes, and in which form.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include "solver/message.hpp"

namespace oddsmith::api {

// Takes text piece by piece. What it throws ends the writing.
class Sink {
 public:
  explicit Sink(std::function<void(std::string_view)> take) : take_(std::move(take)) {}
  explicit Sink(std::string& text) : take_([&text](std::string_view piece) { text += piece; }) {}
  explicit Sink(std::ostream& stream) : take_([&stream](std::string_view piece) { stream << piece; }) {}

  void write(std::string_view text) { take_(text); }

 private:
  std::function<void(std::string_view)> take_;
};

enum class Format : std::uint8_t { text, json, csv, markdown };

struct Presentation {
  Format format = Format::text;
  std::optional<int> digits{};
  // The columns of a terminal. With none, paragraphs stay on one line, which scripts can rely on.
  std::optional<std::size_t> width{};
  Wording wording = plain_wording;  // of the settings that a text speaks of
};

enum class Picture : std::uint8_t { svg, png };

}  // namespace oddsmith::api
