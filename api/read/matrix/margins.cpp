#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "api/read/matrix/sheet.hpp"
#include "api/text/words.hpp"
#include "solver/lp/replies.hpp"

namespace oddsmith::api {
namespace {

bool is_summary_name(const std::string& name) {
  constexpr std::array<std::string_view, 9> names = {"total",   "totals", "grandtotal", "sum",    "overall",
                                                     "average", "avg",    "mean",       "winrate"};
  return std::ranges::count(names, name_key(name)) > 0;
}

// Whether each cell of the side's last option is empty, or the sum of the other options' cells.
bool last_is_sum(const TextFile& file, const Sheet& sheet, Side side) {
  const bool by_row = side == Side::row;
  const std::size_t last = (by_row ? sheet.rows() : sheet.columns) - 1;
  for (std::size_t reply = 0; reply < (by_row ? sheet.columns : sheet.rows()); ++reply) {
    const auto number = [&](std::size_t option) {
      const Spellings::Spelling& cell = by_row ? sheet.at(option, reply) : sheet.at(reply, option);
      return file.at(cell.line, [&] { return parse_number(cell.text, sheet.mark); });
    };
    Rational sum = 0;
    for (std::size_t option = 0; option < last; ++option) sum += number(option).value_or(0);
    if (number(last).value_or(sum) != sum) return false;
  }
  return true;
}

// "Total" may be an option too, so the name alone does not decide. In a chart, an option is on both sides.
bool ends_in_summary(const TextFile& file, const Sheet& sheet, CellKind kind, Side side,
                     std::vector<std::string>& notes) {
  const auto& names = side == Side::row ? sheet.row_names : sheet.column_names;
  const auto& others = side == Side::row ? sheet.column_names : sheet.row_names;
  if (names.size() < 3 || !is_summary_name(names.back().text)) return false;
  const std::string& name = names.back().text;
  const bool is_summary = kind == CellKind::payoff
                              ? last_is_sum(file, sheet, side)
                              : !others.empty() && std::ranges::count(others, name, &OptionName::text) == 0;
  notes.push_back(fmt::format("the last {}, {}, {}", side == Side::row ? "row" : "column", cited(name),
                              is_summary ? "is left out as a summary; rename it if it is an option"
                                         : "counts as an option; delete it if it is a summary"));
  return is_summary;
}

bool is_spacer(const Sheet& sheet, std::size_t column) {
  if (sheet.column_names.empty() || !sheet.column_names[column].text.empty()) return false;
  std::size_t row = 0;
  while (row < sheet.rows() && sheet.at(row, column).text.empty()) ++row;
  return row == sheet.rows();
}

// Copies the cells, so that what only the dropped ones held is never parsed.
Sheet part_of(const Sheet& sheet, std::size_t rows, const std::vector<std::size_t>& columns) {
  Sheet part{.row_names = sheet.row_names, .columns = columns.size(), .mark = sheet.mark};
  if (!part.row_names.empty()) part.row_names.resize(rows);
  for (const std::size_t j : columns) {
    if (!sheet.column_names.empty()) part.column_names.push_back(sheet.column_names[j]);
  }
  for (std::size_t i = 0; i < rows; ++i) {
    for (const std::size_t j : columns)
      part.cells.push_back(part.spellings.add(sheet.at(i, j).text, sheet.at(i, j).line));
  }
  return part;
}

}  // namespace

std::vector<std::string> drop_margins(const TextFile& file, Sheet& sheet, CellKind kind) {
  std::vector<std::string> notes;
  const std::size_t rows = sheet.rows() - (ends_in_summary(file, sheet, kind, Side::row, notes) ? 1 : 0);
  const std::size_t width = sheet.columns - (ends_in_summary(file, sheet, kind, Side::column, notes) ? 1 : 0);
  std::vector<std::size_t> columns;
  for (std::size_t j = 0; j < width; ++j) {
    if (!is_spacer(sheet, j)) columns.push_back(j);
  }
  if (!columns.empty() && rows * columns.size() < sheet.cells.size()) sheet = part_of(sheet, rows, columns);
  return notes;
}

}  // namespace oddsmith::api
