#include "api/forms/grid.hpp"

#include <locale>

#include "api/forms/figures.hpp"
#include "api/text/typeset.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

std::string markdown_cell(std::string_view name) {
  const std::string text = printable(name);
  const auto is_word = [&](std::size_t at) {
    return at < text.size() && std::isalnum(text[at], std::locale::classic());
  };
  std::string cell;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '<' || c == '>' || c == '&') {
      cell += c == '&' ? "&amp;" : std::string(c == '<' ? "&lt;" : "&gt;");
      continue;
    }
    const bool inside_word = c == '_' && is_word(at - 1) && is_word(at + 1);
    if (std::string_view("\\`*_[]|~$").find(c) != std::string_view::npos && !inside_word) cell += '\\';
    cell += c;
  }
  return cell;
}

}  // namespace

std::string csv_cell(std::string_view text) {
  std::string cell = printable(text);
  const std::size_t first = cell.find_first_not_of(' ');
  const bool is_formula =
      first != std::string::npos && std::string_view("=+-@").find(cell[first]) != std::string_view::npos;
  if (is_formula && !parse_integer(cell)) cell.insert(0, 1, '\'');
  // A reader may take a bar for a separator, and a line that starts with # or ` for a comment.
  if (cell.find_first_of(",;\"|") == std::string::npos && cell.find_first_of(" #`") != 0 &&
      !cell.ends_with(' '))
    return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

Grid::Grid(Printer& printer, const std::vector<std::string>& header)
    : printer_(printer), is_csv_(printer.format() == Format::csv) {
  for (const std::string& title : header) name(title);
  end_row();
  if (is_csv_) return;
  for (std::size_t column = 0; column < header.size(); ++column) figure("---");
  end_row();
}

Grid& Grid::name(std::string_view text) { return figure(is_csv_ ? csv_cell(text) : markdown_cell(text)); }

Grid& Grid::figure(std::string_view text) {
  if (row_is_empty_) {
    printer_.out().write(is_csv_ ? "" : "| ");
  } else {
    printer_.out().write(is_csv_ ? "," : " | ");
  }
  printer_.out().write(text);
  row_is_empty_ = false;
  return *this;
}

Grid& Grid::number(const Value* value) {
  if (value == nullptr) return figure("").figure("");
  return figure(as_decimal(*value, printer_.digits())).figure(in_full(*value));
}

void Grid::end_row() {
  printer_.line(is_csv_ ? "" : " |");
  row_is_empty_ = true;
}

}  // namespace oddsmith::api
