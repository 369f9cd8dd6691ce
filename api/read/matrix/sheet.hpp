// The cells of a file as it spells them, and the blocks of them that may be a matrix.
#pragma once

#include <deque>
#include <functional>
#include <unordered_map>

#include "api/read/matrix/matrix_file.hpp"
#include "api/read/numbers.hpp"

namespace oddsmith::api {

inline constexpr std::size_t max_payoff_bytes = std::size_t{256} << 20;  // of the distinct ones together
inline constexpr std::size_t max_sheet_cells = 5 * matrix::max_cells;  // a list takes several for one payoff

// Each distinct text, or spelling, is kept once, so that it need be parsed only once.
class Sheet {
 public:
  explicit Sheet(const TextFile& of) : file(of) {}
  Sheet(Sheet&&) = default;  // a copy's index would point into the original

  // `first` is where the row's first cell stands in the file.
  void start_row(Place first) { rows_.push_back({first, cells_.size()}); }
  void add_cell(std::string_view text);

  std::size_t height() const { return rows_.size(); }
  std::size_t width(std::size_t row = 0) const {
    return (row + 1 < height() ? rows_[row + 1].start : cells_.size()) - rows_[row].start;
  }
  std::size_t spellings() const { return texts_.size(); }
  std::uint32_t spelling(std::size_t i, std::size_t j) const { return cells_[rows_[i].start + j]; }
  const std::string& text(std::size_t i, std::size_t j) const { return texts_[spelling(i, j)]; }
  Place place(std::size_t i, std::size_t j) const { return {rows_[i].first.line, rows_[i].first.column + j}; }
  Origin at(std::size_t i, std::size_t j) const { return {place(i, j), text(i, j)}; }

  // Nothing if the text is no number.
  std::optional<Rational> number(const Origin& cell) const {
    return file.at(cell.place, [&] { return parse_number(cell.text, mark); });
  }

  // Throws unless the rows from this one on are equally long.
  void require_rectangle(std::size_t first_row = 0) const;

  const TextFile& file;
  DecimalMark mark = DecimalMark::point;
  char separator = ',';
  std::vector<std::string> titles;

 private:
  struct Row {
    Place first;
    std::size_t start;
  };

  std::vector<Row> rows_;
  std::vector<std::uint32_t> cells_;
  std::deque<std::string> texts_;
  std::unordered_map<std::string_view, std::uint32_t> positions_;
};

// Some rows and columns of a sheet. The reading has their names, if any, and says what became of the rest.
struct Block {
  std::vector<std::size_t> rows;
  std::vector<std::size_t> columns;
  Reading reading{};
};

// From `first` up to `end`.
std::vector<std::size_t> positions(std::size_t first, std::size_t end);

// Each gives at least one cell. JSON may give names too.
Sheet table_sheet(TextFile& file, const TableHints& hints);
Sheet array_sheet(TextFile& file);
Sheet json_sheet(TextFile& file, Reading& names);

// The blocks that are left by a header, a column of names and summaries, in every way that the cells suggest.
// The largest comes first.
std::vector<Block> payoff_blocks(const Sheet& sheet, const TableHints& hints);
std::vector<Block> chart_blocks(const Sheet& sheet, const TableHints& hints);

// The names, or numbers if there are none. Throws for one that is empty or repeated.
std::vector<std::string> checked_names(const TextFile& file, const std::vector<Origin>& names,
                                       std::size_t count);

// The game whose payoffs stand in the sheet where `locate` says: the row player's, or pairs with a constant
// sum.
using Locate = std::function<std::pair<std::size_t, std::size_t>(std::size_t row, std::size_t column)>;
MatrixFile game_of_cells(const Sheet& sheet, Reading reading, std::size_t rows, std::size_t columns,
                         const Locate& locate, bool are_pairs = false);

}  // namespace oddsmith::api
