#include "api/read/matrix/sheet.hpp"

#include <numeric>
#include <unordered_set>

#include "api/read/matrix/chart.hpp"
#include "api/read/table_reader.hpp"
#include "api/text/typeset.hpp"
#include "api/text/words.hpp"
#include "solver/number/format.hpp"

namespace oddsmith::api {
namespace {

// R writes no corner above a column of names, and between spaces an empty one cannot be seen.
bool lacks_corner(const TableRow& first, const TableRow& second, const TableHints& hints) {
  if (first.cells.size() + 1 != second.cells.size()) return false;
  const bool is_indented = first.text.starts_with(' ') && !second.text.starts_with(' ');
  const bool is_header = std::ranges::all_of(first.cells, is_word) || counts_up(first.cells);
  const bool is_above_index =
      is_header && (!first.starts_bare() || (second.cells[0] == "0" && is_word(first.cells[0])));
  return hints.header.value_or(is_word(second.cells[0]) || is_indented || is_above_index);
}

Rational payoff_in(const Sheet& sheet, const Origin& cell) {
  if (std::optional<Rational> payoff = sheet.number(cell)) return *std::move(payoff);
  if (cell.text.empty()) sheet.file.fail(cell.place, "a cell is empty; write 0 for a draw");
  sheet.file.fail(cell.place, cited(cell.text) + " is not a number such as 3, -0.5, 1e-3, 2/3 or 55%");
}

// The first of a pair of payoffs. `total` is the sum of each pair so far.
Rational first_payoff_in(const Sheet& sheet, const Origin& cell, std::optional<Rational>& total) {
  const auto pair = split_pair(cell.text);
  if (!pair) sheet.file.fail(cell.place, cited(cell.text) + " is not a pair of payoffs, such as 8,2 or 2/-2");
  Rational first = payoff_in(sheet, {cell.place, std::string(pair->first)});
  const Rational sum = first + payoff_in(sheet, {cell.place, std::string(pair->second)});
  if (!total) total = sum;
  if (total == sum) return first;
  const Message hint =
      looks_like_number(cell.text) ? message("; if each is one decimal, say {shape=payoffs}") : "";
  sheet.file.fail(cell.place,
                  message("the game is not zero-sum: the pair {} sums to {}, but the first pair to {}{}",
                          cited(cell.text), to_string(sum), to_string(*total), hint));
}

}  // namespace

void Sheet::add_cell(std::string_view text) {
  if (cells_.size() == max_sheet_cells) matrix::require_size(1, max_sheet_cells, file.name());
  auto known = positions_.find(text);
  if (known == positions_.end())
    known = positions_.emplace(texts_.emplace_back(text), positions_.size()).first;
  cells_.push_back(known->second);
}

void Sheet::require_rectangle(std::size_t first_row) const {
  for (std::size_t row = first_row; row < height(); ++row) {
    if (width(row) == width(first_row)) continue;
    const bool may_be_title = row == 1 && width(0) > 0 && is_word(text(0, 0));
    Message hint = may_be_title ? "; start a title with `# `" : "; all rows must be equally long";
    if (!may_be_title && is_word(text(row, 0))) hint += ", and a remark starts with `# `";
    if (may_be_title && width(0) + 1 == width(1)) hint += message(", or say {header=yes} of a header");
    file.fail(place(row, std::min(width(row), width(first_row))),
              message("this row has {}, but line {} has {}{}",
                      counted(static_cast<long long>(width(row)), "cell", "cells"), place(first_row, 0).line,
                      width(first_row), hint));
  }
}

std::vector<std::size_t> positions(std::size_t first, std::size_t end) {
  std::vector<std::size_t> all(end - first);
  std::iota(all.begin(), all.end(), first);
  return all;
}

Sheet table_sheet(TextFile& file, const TableHints& hints) {
  TableReader table(file);
  Sheet sheet(file);
  sheet.mark = table.mark();
  sheet.separator = table.separator();
  TableRow row;
  while (sheet.titles.size() < table.titles() && table.next(row)) sheet.titles.push_back(row.described());
  if (!table.next(row)) file.fail(0, "the file is empty; a matrix has a row of payoffs on each line");
  // Where pandas prints a table, the heading of the rows' names has the second line to itself.
  const std::deque<TableRow>& below = table.ahead();
  if (TableRow heading; sheet.separator == ' ' && below.size() > 1 && below[0].cells.size() == 1 &&
                        is_word(below[0].cells[0]) && row.cells.size() > 1 && table.next(heading)) {
    sheet.titles.push_back(heading.described());
    if (row.cells.size() == below[0].cells.size()) row.cells[0].clear();
  }
  const bool gains_corner = !below.empty() && lacks_corner(row, below[0], hints);
  if (gains_corner) row.cells.emplace(row.cells.begin());
  do {
    sheet.start_row({row.line, table.margin() + (gains_corner && sheet.height() == 0 ? 0 : 1)});
    for (const std::string& cell : row.cells) sheet.add_cell(cell);
  } while (table.next(row));
  return sheet;
}

std::vector<std::string> checked_names(const TextFile& file, const std::vector<Origin>& names,
                                       std::size_t count) {
  if (names.empty()) return matrix::numbered_options(count);
  std::vector<std::string> texts;
  std::unordered_set<std::string_view> seen;
  for (const auto& [place, text] : names) {
    if (text.empty()) file.fail(place, message("option {} has no name, but others have", texts.size() + 1));
    if (!seen.insert(text).second)
      file.fail(place, "two options of one player are named " + cited(text) + "; rename one");
    texts.push_back(text);
  }
  return texts;
}

MatrixFile game_of_cells(const Sheet& sheet, Reading reading, std::size_t rows, std::size_t columns,
                         const Locate& locate, bool are_pairs) {
  matrix::require_size(rows, columns, sheet.file.name());
  Matrix payoffs{rows, columns, {}, {}};
  std::vector<std::uint32_t> known(sheet.spellings());  // one more than the position among the values
  std::optional<Rational> total;
  std::size_t bytes = 0;
  for (std::size_t cell = 0; cell < rows * columns; ++cell) {
    const auto [i, j] = locate(cell / columns, cell % columns);
    std::uint32_t& value = known[sheet.spelling(i, j)];
    if (value == 0) {
      const Rational& payoff = payoffs.values.emplace_back(
          are_pairs ? first_payoff_in(sheet, sheet.at(i, j), total) : payoff_in(sheet, sheet.at(i, j)));
      value = static_cast<std::uint32_t>(payoffs.values.size());
      bytes += (mpz_sizeinbase(mpq_numref(raw(payoff)), 2) + denominator_bits(payoff)) / 8;
    }
    if (bytes > max_payoff_bytes) {
      throw LimitError(message("{}: the payoffs are past the limit of {} MiB; round or rescale them",
                               sheet.file.name(), max_payoff_bytes >> 20));
    }
    payoffs.cells.push_back(value - 1);
  }
  trace_cells(reading, rows, columns, [&](std::size_t row, std::size_t column) {
    const auto [i, j] = locate(row, column);
    return sheet.at(i, j);
  });
  return {{checked_names(sheet.file, reading.row_names, rows),
           checked_names(sheet.file, reading.column_names, columns), std::move(payoffs), total.value_or(0)},
          std::move(reading)};
}

}  // namespace oddsmith::api
