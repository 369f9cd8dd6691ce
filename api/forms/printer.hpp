#pragma once

#include <optional>
#include <string_view>

#include "api/forms/presentation.hpp"

namespace oddsmith::api {

// Writes lines and paragraphs to a sink.
class Printer {
 public:
  Printer(Sink& sink, Presentation presentation) : sink_(sink), wanted_(std::move(presentation)) {}

  Sink& out() { return sink_; }
  Format format() const { return wanted_.format; }
  std::optional<int> digits() const { return wanted_.digits; }
  // Off a terminal it is a fixed number, so that the same question writes the same bytes.
  std::size_t width() const { return wanted_.width.value_or(100); }

  void line(std::string_view text = "");
  // Free of control codes, and wrapped to a terminal's width.
  void paragraph(const Message& text, std::size_t indent = 0);

 private:
  Sink& sink_;
  Presentation wanted_;
};

}  // namespace oddsmith::api
