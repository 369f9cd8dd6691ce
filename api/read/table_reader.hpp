#pragma once

#include <deque>
#include <string>
#include <vector>

#include "api/read/numbers.hpp"
#include "api/read/splitter.hpp"
#include "api/read/text_file.hpp"

namespace oddsmith::api {

struct TableRow {
  std::size_t line = 0;
  std::vector<std::string> cells;  // trimmed and unquoted; some may be empty, but not all
  std::string text;                // the line as it stands

  bool starts_bare() const { return text.find_first_of(" \t\"") != 0; }
  std::string described() const;  // "line 3, 'Elapsed: 2 s'"
};

// Streams the rows of a table, as a program or a spreadsheet saved it.
//
// It finds the separator and the decimal mark, and leaves out comments, blank rows, and empty columns
// on either side. Whether the first row is a header, and whether rows may differ in length, is for the
// caller to say.
class TableReader {
 public:
  explicit TableReader(TextFile& file);

  // How many of the first rows are titles. A caller that knows which names to expect finds its header more
  // surely.
  std::size_t titles() const { return titles_; }

  // False at the end. Passing the same row again reuses its memory.
  bool next(TableRow& row);

  // The first rows, as far as next() has not given them: enough to judge the table's shape by.
  const std::deque<TableRow>& ahead() const { return ahead_; }

  char separator() const { return separator_; }  // as sniff_separator gives it
  DecimalMark mark() const { return mark_; }
  std::size_t margin() const { return first_column_; }  // how many empty columns were left out on the left

  // The "# comment" just above the first row, as cells: some programs write their header so.
  const TableRow& comment_above() const { return comment_; }

 private:
  bool read(TableRow& row);
  void split(std::string_view line, TableRow& row);
  void drop_margins(TableRow& row) const;

  TextFile& file_;
  char separator_;
  DecimalMark mark_ = DecimalMark::unknown;
  std::deque<TableRow> ahead_;  // read to learn the layout, and not yet handed out
  TableRow comment_;
  std::size_t titles_ = 0;
  std::size_t first_column_ = max_table_columns;
  std::size_t end_column_ = 0;
};

}  // namespace oddsmith::api
