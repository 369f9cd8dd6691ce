// The cells of a matrix as a file spells them, before they are read as payoffs or as win rates.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "api/read/numbers.hpp"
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

// What the cells of a table hold, which decides what can be a name.
enum class CellKind { payoff, win_rate };

// Each gives at least one cell, and as many names as options or none.
Sheet read_table_sheet(TextFile& file, CellKind kind);
Sheet read_json_sheet(TextFile& file);

// Drops what a spreadsheet adds: unnamed empty columns, and a last row or column of totals. Returns a note on
// each row or column that is named like one.
std::vector<std::string> drop_margins(const TextFile& file, Sheet& sheet, CellKind kind);

// The names, or numbers if there are none. Throws InputError for one that is empty or repeated.
std::vector<std::string> checked_names(const TextFile& file, const std::vector<OptionName>& names,
                                       std::size_t count, std::string_view side);

}  // namespace oddsmith::api
