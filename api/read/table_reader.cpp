#include "api/read/table_reader.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "api/read/sniff.hpp"
#include "api/text/words.hpp"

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

// Whether a row is a title, given the row below it and a row from the body of the table. A title starts with
// a word. It is one cell, or it is not as wide as the table and stands above a gap or a header.
bool is_title(const TableRow& row, const TableRow& below, const TableRow& body) {
  const std::size_t start = first_filled(row);
  const std::size_t end = end_of_filled(row);
  if (looks_like_number(row.cells[start]) || split_pair(row.cells[start])) return false;
  if (row.cells[end - 1] == "Column Labels") return true;  // of Excel's pivot table
  if (end == start + 1 && start <= first_filled(body))
    return std::max(end_of_filled(below), end_of_filled(body)) > end;
  const bool rows_are_named = !row.starts_bare() || !looks_like_number(body.cells[0]);
  const bool lacks_corner = rows_are_named && row.cells.size() + 1 == body.cells.size();
  const bool is_as_wide = lacks_corner || row.cells.size() == body.cells.size();
  const bool is_above_header =
      !has_number(below) && has_number(body) && below.cells.size() == body.cells.size();
  if (below.line == row.line + 1) return is_above_header && !is_as_wide && !has_number(row);
  return (!has_number(below) && has_number(body)) || (!is_as_wide && !(rows_are_named && has_number(row)));
}

}  // namespace

std::string TableRow::described() const {
  return "line " + std::to_string(line) + ", " + cited(trimmed(text));
}

TableReader::TableReader(TextFile& file) : file_(file), separator_(sniff_separator(file)) {
  std::size_t bytes = 0;
  for (TableRow row; ahead_.size() < rows_ahead && bytes < bytes_ahead && read(row);) {
    for (const std::string& cell : row.cells) bytes += sizeof(std::string) + 2 * cell.size();
    ahead_.push_back(row);
  }
  while (titles_ + 1 < ahead_.size() && is_title(ahead_[titles_], ahead_[titles_ + 1], ahead_.back()))
    ++titles_;
  for (std::size_t i = titles_; i < ahead_.size(); ++i) {
    first_column_ = std::min(first_column_, first_filled(ahead_[i]));
    end_column_ = std::max(end_column_, end_of_filled(ahead_[i]));
  }
  std::set<DecimalMark> marks;
  for (TableRow& row : ahead_) {
    drop_margins(row);
    std::ranges::transform(row.cells, std::inserter(marks, marks.end()), mark_shown_by);
  }
  marks.erase(DecimalMark::unknown);
  if (marks.size() == 1) mark_ = *marks.begin();
  if (marks.empty() && separator_ == ';') mark_ = DecimalMark::likely_comma;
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

bool TableReader::read(TableRow& row) {
  while (const std::optional<std::string_view> line = file_.next_line()) {
    const bool may_be_header = ahead_.empty() && end_column_ == 0 && line->starts_with("# ");
    if (may_be_header && !holds_any(*line, "\"")) split(line->substr(2), comment_);
    if (is_decoration(*line)) continue;
    split(*line, row);
    if (std::ranges::any_of(row.cells, is_filled)) return true;
  }
  return false;
}

void TableReader::split(std::string_view line, TableRow& row) {
  row.line = file_.line();
  row.text = line;
  split_cells(line, separator_, file_, row.cells);
}

void TableReader::drop_margins(TableRow& row) const {
  while (row.cells.size() > end_column_ && row.cells.back().empty()) row.cells.pop_back();
  if (first_column_ > 0 && first_filled(row) >= first_column_)
    row.cells.erase(row.cells.begin(), row.cells.begin() + static_cast<std::ptrdiff_t>(first_column_));
}

}  // namespace oddsmith::api
