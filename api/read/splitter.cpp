#include "api/read/splitter.hpp"

#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

// Takes quoted text from after its opening mark to after its closing one, with as many lines as it needs.
std::string take_quoted(std::string_view& rest, TextFile& file) {
  const std::size_t opened = file.line();
  for (std::string text;;) {
    const std::size_t mark = rest.find('"');
    text += rest.substr(0, mark);
    if (mark != std::string_view::npos) {
      rest.remove_prefix(mark + 1);
      if (!rest.starts_with('"')) return text;
      text += '"';
      rest.remove_prefix(1);
    } else {
      const std::optional<std::string_view> line = file.next_line();
      if (!line || text.size() > max_line_bytes) file.fail(opened, "a quotation mark is never closed");
      text += '\n';
      rest = *line;
    }
  }
}

// Takes a cell, up to the next separator.
void take_cell(std::string_view& rest, char separator, TextFile& file, std::string& cell) {
  cell.clear();
  while (rest.starts_with(' ') || (rest.starts_with('\t') && separator != '\t')) rest.remove_prefix(1);
  if (rest.starts_with('"')) cell = trimmed(take_quoted(rest = rest.substr(1), file));
  std::size_t end = bracketed_numbers(rest);
  if (separator != ' ') end = std::min(rest.find(separator, end), rest.size());
  while (separator == ' ' && end < rest.size() && rest[end] != ' ' && rest[end] != '\t') ++end;
  cell += trimmed(rest.substr(0, end));
  rest.remove_prefix(end);
}

// Spaces split "50 %" and "60% (200)" in two.
void attach_suffixes(std::vector<std::string>& cells) {
  const auto is_suffix = [](const std::string& before, const std::string& cell) {
    return cell == "%" || (before.ends_with('%') && bracketed_numbers(cell) > 0);
  };
  std::size_t last = 0;
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (is_suffix(cells[last], cells[i])) {
      cells[last] += cells[i];
    } else {
      cells[++last].swap(cells[i]);
    }
  }
  cells.resize(last + 1);
}

}  // namespace

std::size_t bracketed_numbers(std::string_view text) {
  const std::size_t end =
      text.starts_with('(') ? text.find_first_not_of("0123456789.,;/+- −", 1) : text.size();
  return end < text.size() && text[end] == ')' ? end + 1 : 0;
}

void split_cells(std::string_view line, char separator, TextFile& file, std::vector<std::string>& cells) {
  std::size_t count = 0;
  for (;; line.remove_prefix(1)) {
    if (count == max_table_columns) {
      throw LimitError(message("{}: the row is past the limit of {} columns; give each row a line of its own",
                               file.place(file.line()), max_table_columns));
    }
    if (count == cells.size()) cells.emplace_back();
    take_cell(line, separator, file, cells[count++]);
    if ((separator == ' ' ? trimmed(line) : line).empty()) break;
  }
  cells.resize(count);
  if (separator == ' ') attach_suffixes(cells);
}

}  // namespace oddsmith::api
