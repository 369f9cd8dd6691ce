#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/read/numbers.hpp"
#include "api/read/splitter.hpp"
#include "api/read/text_file.hpp"

namespace oddsmith::api {

struct TableRow {
  std::size_t line = 0;
  std::vector<std::string> cells;  // trimmed and unquoted; some may be empty, but not all
  bool starts_bare = false;        // with neither a space nor a quotation mark
};

// Streams the rows of a table, as a program or a spreadsheet saved it.
//
// It finds the separator and the decimal mark, and leaves out titles, comments, blank rows, and empty columns
// on either side. Whether the first row is a header, and whether rows may differ in length, is for the
// caller to say. Where spaces separate the cells, a header above a column of names has no empty corner, so it
// is one cell short.
class TableReader {
 public:
  // A caller that knows which names to expect finds the header more surely than the reader can.
  enum class Titles : std::uint8_t { drop, keep };

  explicit TableReader(TextFile& file, Titles titles = Titles::drop);

  // False at the end. Passing the same row again reuses its memory.
  bool next(TableRow& row);

  // The first rows, as far as next() has not given them: enough to judge the table's shape by.
  const std::deque<TableRow>& ahead() const { return ahead_; }

  char separator() const { return separator_; }  // as sniff_separator gives it
  DecimalMark mark() const { return mark_; }

  // The "# comment" just above the first row, as cells: some programs write their header so.
  const TableRow& comment_above() const { return comment_; }

  // The last title that was dropped, if any.
  const TableRow& title() const { return title_; }

  // parse_number and parse_whole with this table's decimal mark. Their errors name the file and the line.
  std::optional<Rational> number(std::string_view cell, std::size_t line) const;
  std::optional<std::int64_t> whole(std::string_view cell, std::size_t line) const;

 private:
  bool read(TableRow& row);
  void split(std::string_view line, TableRow& row);
  void drop_margins(TableRow& row) const;
  std::ptrdiff_t count_titles() const;
  void find_margins(std::ptrdiff_t titles);
  void find_mark();

  TextFile& file_;
  char separator_;
  DecimalMark mark_ = DecimalMark::unknown;
  std::deque<TableRow> ahead_;  // read to learn the layout, and not yet handed out
  TableRow comment_;
  TableRow title_;
  bool started_ = false;
  std::size_t first_column_ = 0;
  std::size_t end_column_ = 0;
};

}  // namespace oddsmith::api
