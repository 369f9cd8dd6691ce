// Whether a table's first row and first column hold names is known only once all of it has been read.
#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "api/read/matrix/sheet.hpp"
#include "api/read/matrix/win_rates.hpp"
#include "api/read/table_reader.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

// The corner and the rest of the first row and column, kept apart from the cells that cannot be names.
struct Edges {
  OptionName corner;
  std::vector<OptionName> top;
  std::vector<OptionName> left;
};

struct Headings {
  bool top = false;
  bool left = false;
};

bool is_word(const OptionName& cell, CellKind kind) {
  return kind == CellKind::payoff ? !cell.text.empty() && !looks_like_number(cell.text)
                                  : !looks_like_win_rate(cell.text);
}

// Numbers are names only beside a corner that is empty, or is the only word in its row and column.
Headings find_headings(const TextFile& file, const Edges& edges, CellKind kind) {
  const auto word = [&](const OptionName& cell) { return is_word(cell, kind); };
  const bool corner_word = word(edges.corner);
  const bool top_words = std::ranges::any_of(edges.top, word);
  const bool left_words = std::ranges::any_of(edges.left, word);
  if (edges.top.empty() || edges.left.empty()) {
    const bool header = corner_word && (edges.top.empty() || top_words) && !left_words;
    return {.top = header, .left = corner_word && !header};
  }
  if (kind == CellKind::win_rate) {
    // A chart without names has a blank corner too, for the first option's match with itself.
    if (top_words || left_words) return {.top = top_words, .left = left_words};
    return {.top = corner_word, .left = corner_word};
  }
  if (edges.corner.text.empty() || (corner_word && !top_words && !left_words))
    return {.top = true, .left = true};
  if (!corner_word && !(top_words && left_words)) return {};

  for (const std::vector<OptionName>* side : {&edges.top, &edges.left}) {
    const auto number = std::ranges::find_if(*side, looks_like_number, &OptionName::text);
    const auto name = std::ranges::find_if(*side, word);
    if (number == side->end() || name == side->end()) continue;
    file.fail(number->line, fmt::format("{} is a number among names such as {}; if it is a name, leave the "
                                        "table's first cell empty",
                                        cited(number->text), cited(name->text)));
  }
  return {.top = top_words, .left = left_words};
}

// Some programs write no corner above a column of names, and between spaces an empty one cannot be seen.
bool lacks_corner(const TableRow& first, const TableRow& second, char separator, CellKind kind) {
  if (first.cells.size() + 1 != second.cells.size()) return false;
  const auto word = [&](const std::string& cell) { return is_word({cell}, kind); };
  const bool is_header = std::ranges::all_of(first.cells, word);
  return separator == ' ' ? is_header || (word(second.cells[0]) && !word(first.cells[0]))
                          : is_header && word(second.cells[0]);
}

// Puts back among the cells the edges that turned out not to be names.
void join_edges(Sheet& sheet, Edges edges, Headings headings) {
  const auto spelling = [&](const OptionName& cell) { return sheet.spellings.add(cell.text, cell.line); };
  const std::vector<std::uint32_t> inner = std::exchange(sheet.cells, {});
  const std::size_t width = edges.top.size();
  if (!headings.top) {
    if (!headings.left) sheet.cells.push_back(spelling(edges.corner));
    for (const OptionName& cell : edges.top) sheet.cells.push_back(spelling(cell));
  }
  for (std::size_t i = 0; i < edges.left.size(); ++i) {
    if (!headings.left) sheet.cells.push_back(spelling(edges.left[i]));
    const auto row = std::span(inner).subspan(i * width, width);
    sheet.cells.insert(sheet.cells.end(), row.begin(), row.end());
  }
  sheet.columns = width + (headings.left ? 0 : 1);
  if (headings.top) sheet.column_names = std::move(edges.top);
  if (headings.left) sheet.row_names = std::move(edges.left);
  if (headings.top != headings.left) {
    std::vector<OptionName>& names = headings.top ? sheet.column_names : sheet.row_names;
    names.insert(names.begin(), std::move(edges.corner));
  }
}

}  // namespace

Sheet read_table_sheet(TextFile& file, CellKind kind) {
  TableReader reader(file);
  TableRow first;
  if (!reader.next(first)) file.fail(0, "the file is empty; a matrix has a row of payoffs on each line");
  TableRow row;
  bool more = reader.next(row);
  if (more && lacks_corner(first, row, reader.separator(), kind)) {
    if (first.starts_bare && looks_like_number(row.cells[0])) {
      file.fail(first.line,
                "this could be a title, or a header above rows that are named by numbers; "
                "start a title with `# `, or indent a header");
    }
    first.cells.emplace(first.cells.begin());
  }

  Sheet sheet{.mark = reader.mark()};
  Edges edges{.corner = {first.cells[0], first.line}};
  for (const std::string& cell : std::span(first.cells).subspan(1)) edges.top.push_back({cell, first.line});
  for (; more; more = reader.next(row)) {
    if (row.cells.size() != first.cells.size()) {
      file.fail(row.line,
                fmt::format("this row has {} cells, but line {} has {}; all rows must be equally long",
                            row.cells.size(), first.line, first.cells.size()));
    }
    edges.left.push_back({row.cells[0], row.line});
    matrix::require_size(edges.left.size(), edges.top.size(), file.place(row.line));
    for (const std::string& cell : std::span(row.cells).subspan(1)) {
      sheet.cells.push_back(sheet.spellings.add(cell, row.line));
    }
  }
  const Headings headings = find_headings(file, edges, kind);
  join_edges(sheet, std::move(edges), headings);
  if (sheet.cells.empty())
    file.fail(first.line, "there are names but no payoffs; write a row of numbers on each line");
  matrix::require_size(sheet.rows(), sheet.columns, file.name());
  return sheet;
}

}  // namespace oddsmith::api
