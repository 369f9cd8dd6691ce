#pragma once

#include "api/read/text_file.hpp"
#include "models/matrix/rules.hpp"

namespace oddsmith::api {

// Up to this size, a reading says where each cell came from, and rivals are solved to see whether they agree.
inline constexpr std::size_t max_traced_cells = 10'000;

// What the user says of a table. It rules out the other readings, and needs no evidence from the cells.
struct TableHints {
  bool win_rates = false;
  std::optional<std::string> shape{};
  std::optional<bool> header{};  // the first row names the columns
  std::optional<bool> names{};   // the first column names the rows
  std::optional<int> summary_rows{};
  std::optional<int> summary_columns{};
};

struct MatrixFile {
  matrix::Rules rules;
  Reading reading;
};
using MaybeMatrix = std::optional<MatrixFile>;

std::vector<std::string> table_shape_names();

// A table, JSON, NumPy's printout, a .nfg file or a list of who beats whom: the content says which. Throws
// AmbiguityError for a table with several readings.
MatrixFile read_matrix(TextFile& file, const TableHints& hints = {});

// Gambit's strategic form, version 1, for two players and a constant sum. The payoffs are the first player's.
MatrixFile read_nfg(TextFile& file);

// Lines such as "paper beats rock, spock" or "Fire melts Ice". The options come in the order of first
// mention.
MatrixFile read_beats(TextFile& file);

template <class OriginOf>
void trace_cells(Reading& reading, std::size_t rows, std::size_t columns, OriginOf origin_of) {
  reading.cells.resize(rows * columns <= max_traced_cells ? rows : 0);
  for (std::size_t i = 0; i < reading.cells.size(); ++i) {
    for (std::size_t j = 0; j < columns; ++j) reading.cells[i].push_back(origin_of(i, j));
  }
}

}  // namespace oddsmith::api
