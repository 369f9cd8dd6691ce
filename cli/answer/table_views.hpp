// The forms that a table takes. Each sees the rows one at a time, and keeps none.
#pragma once

#include <memory>

#include "cli/answer/axes.hpp"
#include "cli/write/console.hpp"

namespace oddsmith::cli {

class TableView {
 public:
  virtual ~TableView() = default;
  virtual void row(std::size_t row, const Report& report) = 0;
  virtual void finish(const Answer* mean) = 0;
};

// The one that the console wants and, with --plot, the picture.
std::vector<std::unique_ptr<TableView>> views_of(const GameCommand& game, const Layout& table,
                                                 const Query& query, Console& console);

}  // namespace oddsmith::cli
