#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/write/chart.hpp"
#include "cli/write/output.hpp"
#include "cli/write/watcher.hpp"

namespace oddsmith::cli {

enum class Format { text, json, csv, markdown };

// How and where the user wants results.
struct Presentation {
  Format format = Format::text;
  std::optional<int> digits;
  std::optional<std::string> get;
  std::string output;
  std::string plot;
};

// Everything that a command writes goes through here. Nothing reaches a file before finish().
class Console {
 public:
  Console(Presentation presentation, const Progress& progress);

  const Presentation& wanted() const { return wanted_; }
  Format format() const { return wanted_.format; }
  Output& out() { return output_; }

  // The terminal's columns. Elsewhere a fixed number, so that the same command writes the same bytes.
  std::size_t width() const { return width_; }

  void line(std::string_view text = "");
  // Free of control codes, and wrapped to a terminal's width.
  void paragraph(std::string_view text, std::size_t indent = 0);
  void warn(std::string_view message);

  bool wants_plot() const { return plot_.has_value(); }
  void plot(const Chart& chart);

  void finish();

 private:
  Presentation wanted_;
  Output output_;
  std::optional<Output> plot_;
  std::size_t width_;
  Watcher watcher_;
};

}  // namespace oddsmith::cli
