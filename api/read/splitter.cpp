#include "api/read/splitter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

// Each step takes its part of the grammar from the front of what is left of the row.
class RowText {
 public:
  RowText(std::string_view line, char separator, TextFile& file)
      : rest_(line), separator_(separator), file_(file) {}

  void take_cell(std::string& cell) {
    cell.clear();
    while (!rest_.empty() && is_padding(rest_.front())) rest_.remove_prefix(1);
    if (take('"')) cell = trimmed(take_quoted());
    cell += trimmed(take_bare());
  }

  // False at the end of the row.
  bool take_separator() {
    if (rest_.empty()) return false;
    rest_.remove_prefix(1);
    return separator_ != ' ' || !trimmed(rest_).empty();
  }

 private:
  bool is_separator(char c) const { return c == separator_ || (c == '\t' && separator_ == ' '); }
  bool is_padding(char c) const { return c == ' ' || (c == '\t' && separator_ != '\t'); }

  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view take_up_to(std::size_t end) {
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(text.size());
    return text;
  }

  std::string_view take_bare() {
    return take_up_to(std::ranges::find_if(rest_, [&](char c) { return is_separator(c); }) - rest_.begin());
  }

  // From after the opening quotation mark to after the closing one.
  std::string take_quoted() {
    const std::size_t opened = file_.line();
    std::string text;
    for (;;) {
      text += take_up_to(rest_.find('"'));
      if (take('"')) {
        if (!take('"')) return text;
        text += '"';
        continue;
      }
      const std::optional<std::string_view> line = file_.next_line();
      if (!line || text.size() > max_line_bytes) file_.fail(opened, "a quotation mark is never closed");
      text += '\n';
      rest_ = *line;
    }
  }

  std::string_view rest_;
  char separator_;
  TextFile& file_;
};

// Spaces split "50 %" in two.
void attach_percent_signs(std::vector<std::string>& cells) {
  if (std::find(cells.begin() + 1, cells.end(), std::string_view("%")) == cells.end()) return;
  std::vector<std::string> joined;
  for (std::string& cell : cells) {
    if (cell == "%" && !joined.empty()) {
      joined.back() += '%';
    } else {
      joined.push_back(std::move(cell));
    }
  }
  cells = std::move(joined);
}

}  // namespace

void split_cells(std::string_view line, char separator, TextFile& file, std::vector<std::string>& cells) {
  RowText row(line, separator, file);
  std::size_t count = 0;
  do {
    if (count == max_table_columns) {
      throw LimitError(
          fmt::format("{}: the row is past the limit of {} columns; give each row a line of its own",
                      file.place(file.line()), max_table_columns));
    }
    if (count == cells.size()) cells.emplace_back();
    row.take_cell(cells[count++]);
  } while (row.take_separator());
  cells.resize(count);
  if (separator == ' ') attach_percent_signs(cells);
}

}  // namespace oddsmith::api
