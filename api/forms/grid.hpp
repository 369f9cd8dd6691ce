#pragma once

#include <string>
#include <vector>

#include "api/forms/printer.hpp"
#include "solver/number/value.hpp"

namespace oddsmith::api {

// Writes rows as CSV or as a Markdown table, whichever the printer wants.
class Grid {
 public:
  Grid(Printer& printer, const std::vector<std::string>& header);

  // A name stays text: it is no formula in CSV, and no markup in Markdown.
  Grid& name(std::string_view text);
  // Written as it is.
  Grid& figure(std::string_view text);
  // Two cells: the decimal, and the fraction or bounds. Both are empty for nothing.
  Grid& number(const Value* value);
  void end_row();

 private:
  Printer& printer_;
  bool is_csv_;
  bool row_is_empty_ = true;
};

// One CSV cell, quoted if it must be, and with an apostrophe first if a spreadsheet would run it.
std::string csv_cell(std::string_view text);

}  // namespace oddsmith::api
