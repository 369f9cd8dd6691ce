// The cells of a matrix as a file spells them, before they are read as payoffs or as win rates.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "api/read/matrix/matrix_file.hpp"
#include "api/read/numbers.hpp"
#include "api/read/table_reader.hpp"
#include "api/read/text_file.hpp"
#include "models/matrix/rules.hpp"

namespace oddsmith::api {

inline constexpr std::size_t max_payoff_bytes = std::size_t{256} << 20;  // of the distinct ones together

// Each distinct text once, so that it is parsed once, with the line where it was first seen.
class Spellings {
 public:
  struct Spelling {
    std::string text;
    std::size_t line = 0;
  };

  // The index points into the texts, which a move leaves in place and a copy would not.
  Spellings() = default;
  Spellings(Spellings&&) = default;
  Spellings& operator=(Spellings&&) = default;

  std::uint32_t add(std::string_view text, std::size_t line);
  const std::deque<Spelling>& all() const { return all_; }

  // Their exact values. Throws InputError for one that is no number.
  std::vector<Rational> numbers(const TextFile& file, DecimalMark mark) const;

 private:
  std::deque<Spelling> all_;
  std::unordered_map<std::string_view, std::uint32_t> positions_;
};

struct OptionName {
  std::string text;
  std::size_t line = 0;
};

struct Sheet {
  std::vector<OptionName> row_names;  // empty if the file gives none
  std::vector<OptionName> column_names;
  std::size_t columns = 0;
  std::vector<std::uint32_t> cells;  // positions in `spellings`, row by row
  Spellings spellings;
  DecimalMark mark = DecimalMark::point;

  std::size_t rows() const { return cells.size() / columns; }
  const Spellings::Spelling& at(std::size_t row, std::size_t column) const {
    return spellings.all()[cells[row * columns + column]];
  }
};

// Each gives at least one cell, and as many names as options or none. `notes` gains what was guessed.
Sheet read_table_sheet(TextFile& file, MatrixReading asked, std::vector<Message>& notes);
Sheet read_json_sheet(TextFile& file);
Sheet read_array_sheet(TextFile& file);

// Nothing, and no row is taken, unless the table has a row a pair.
std::optional<Sheet> read_pair_sheet(const TextFile& file, TableReader& table, const MatrixReading& asked,
                                     std::vector<Message>& notes);

// Drops what a spreadsheet adds: unnamed empty columns, a second index, remarks, and last rows or columns
// that sum up the others. Each that is named like a summary gets a note.
void drop_margins(const TextFile& file, Sheet& sheet, CellKind kind, std::vector<Message>& notes);

void require_equally_long(const TextFile& file, const TableRow& row, const TableRow& first);

// The names, or numbers if there are none. Throws InputError for one that is empty or repeated.
std::vector<std::string> checked_names(const TextFile& file, const std::vector<OptionName>& names,
                                       std::size_t count, std::string_view side);

}  // namespace oddsmith::api
