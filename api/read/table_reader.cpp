#include "api/read/table_reader.hpp"

#include <algorithm>
#include <utility>

#include "api/read/sniff.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t rows_ahead = 64;
constexpr std::size_t bytes_ahead = std::size_t{4} << 20;

bool is_filled(const std::string& cell) { return !cell.empty(); }
bool has_number(const TableRow& row) { return std::ranges::any_of(row.cells, looks_like_number); }

std::size_t first_filled(const TableRow& row) {
  return std::ranges::find_if(row.cells, is_filled) - row.cells.begin();
}

std::size_t end_of_filled(const TableRow& row) {
  return row.cells.rend() - std::find_if(row.cells.rbegin(), row.cells.rend(), is_filled);
}

// Spaces split "Game 1" or "Payoff matrix" into what could pass for a header above numbered rows.
bool is_split_title(const TableRow& row, const TableRow& below, const TableRow& body) {
  if (!row.starts_bare || !std::ranges::all_of(below.cells, looks_like_number)) return false;
  if (row.cells.size() == 2 && has_number(row)) return true;
  if (below.line == row.line + 1 || row.cells.size() == below.cells.size()) return false;
  const std::optional<std::int64_t> first = parse_integer(below.cells[0]);
  const bool rows_are_numbered =
      (first == 0 || first == 1) &&
      parse_integer(body.cells[0]) == *first + static_cast<std::int64_t>(body.line - below.line);
  return !rows_are_numbered || row.cells.size() + 1 != below.cells.size();
}

// Markdown's `|-|-|` under a header. Anywhere else, dashes are cells.
void drop_short_rule(std::deque<TableRow>& rows) {
  for (auto row = rows.begin(); row != rows.end() && row + 1 != rows.end() && !has_number(*row); ++row) {
    const auto is_dash = [](const std::string& cell) { return cell.empty() || cell == "-"; };
    if (row[1].line != row->line + 1 || !std::ranges::all_of(row[1].cells, is_dash)) continue;
    rows.erase(row + 1);
    return;
  }
}

// Whether `row` is a title, given the row below it and a row from the body of the table.
bool is_title(const TableRow& row, const TableRow& below, const TableRow& body, bool by_spaces) {
  const std::size_t start = first_filled(row);
  if (looks_like_number(row.cells[start])) return false;
  if (row.cells[end_of_filled(row) - 1] == "Column Labels") return true;  // of a pivot table
  const bool lone = end_of_filled(row) == start + 1 && start <= first_filled(body);
  if (lone) return end_of_filled(below) > start + 1 || end_of_filled(body) > start + 1;
  const bool set_apart = below.line > row.line + 1;
  if (by_spaces && is_split_title(row, below, body)) return true;
  const bool fits = row.cells.size() == body.cells.size() || row.cells.size() + 1 == body.cells.size();
  const bool above_header = !has_number(below) && has_number(body);
  if (set_apart)
    return above_header ||
           (!fits && has_number(below) && !has_number(row) && row.cells.size() < body.cells.size());
  return !fits && above_header && !has_number(row) && below.cells.size() == body.cells.size();
}

}  // namespace

TableReader::TableReader(TextFile& file, Titles titles) : file_(file), separator_(sniff_separator(file)) {
  std::size_t bytes = 0;
  for (TableRow row; ahead_.size() < rows_ahead && bytes < bytes_ahead && read(row);) {
    for (const std::string& cell : row.cells) bytes += sizeof(std::string) + cell.size();
    ahead_.push_back(row);
  }
  if (separator_ == '|') drop_short_rule(ahead_);
  const std::ptrdiff_t title_rows = count_titles();
  find_margins(title_rows);
  if (titles == Titles::drop && title_rows > 0) title_ = ahead_[title_rows - 1];
  if (titles == Titles::drop) ahead_.erase(ahead_.begin(), ahead_.begin() + title_rows);
  for (TableRow& row : ahead_) drop_margins(row);
  find_mark();
}

bool TableReader::next(TableRow& row) {
  if (!ahead_.empty()) {
    row = std::move(ahead_.front());
    ahead_.pop_front();
    return true;
  }
  if (!read(row)) return false;
  drop_margins(row);
  return true;
}

std::optional<Rational> TableReader::number(std::string_view cell, std::size_t line) const {
  return file_.at(line, [&] { return parse_number(cell, mark_); });
}

std::optional<std::int64_t> TableReader::whole(std::string_view cell, std::size_t line) const {
  return file_.at(line, [&] { return parse_whole(cell, mark_); });
}

bool TableReader::read(TableRow& row) {
  while (const std::optional<std::string_view> line = file_.next_line()) {
    if (is_decoration(*line)) {
      const bool may_be_header =
          !started_ && line->starts_with("# ") && line->find('"') == std::string_view::npos;
      if (may_be_header) split(line->substr(2), comment_);
      continue;
    }
    split(*line, row);
    if (std::ranges::none_of(row.cells, is_filled)) continue;
    started_ = true;
    return true;
  }
  return false;
}

void TableReader::split(std::string_view line, TableRow& row) {
  row.line = file_.line();
  row.starts_bare = !line.starts_with(' ') && !line.starts_with('\t') && !line.starts_with('"');
  split_cells(line, separator_, file_, row.cells);
}

void TableReader::drop_margins(TableRow& row) const {
  while (row.cells.size() > end_column_ && row.cells.back().empty()) row.cells.pop_back();
  if (first_column_ > 0 && first_filled(row) >= first_column_)
    row.cells.erase(row.cells.begin(), row.cells.begin() + static_cast<std::ptrdiff_t>(first_column_));
}

std::ptrdiff_t TableReader::count_titles() const {
  std::ptrdiff_t titles = 0;
  while (titles + 1 < std::ssize(ahead_) &&
         is_title(ahead_[titles], ahead_[titles + 1], ahead_.back(), separator_ == ' '))
    ++titles;
  return titles;
}

void TableReader::find_margins(std::ptrdiff_t titles) {
  first_column_ = ahead_.empty() ? 0 : max_table_columns;
  for (auto row = ahead_.begin() + titles; row != ahead_.end(); ++row) {
    first_column_ = std::min(first_column_, first_filled(*row));
    end_column_ = std::max(end_column_, end_of_filled(*row));
  }
}

void TableReader::find_mark() {
  bool point = false;
  bool comma = false;
  for (const TableRow& row : ahead_) {
    for (const std::string& cell : row.cells) {
      const DecimalMark shown = mark_shown_by(cell);
      point = point || shown == DecimalMark::point;
      comma = comma || shown == DecimalMark::comma;
    }
  }
  if (point != comma) mark_ = point ? DecimalMark::point : DecimalMark::comma;
  if (!point && !comma && separator_ == ';') mark_ = DecimalMark::likely_comma;
}

}  // namespace oddsmith::api
