#include "cli/matrix/matrix_file.hpp"

#include "cli/matrix/beats.hpp"
#include "cli/matrix/nfg.hpp"
#include "cli/read/sniff.hpp"

namespace oddsmith {

MatrixRules read_matrix(TextFile& file) {
  const FileKind kind = sniff_kind(file);
  if (kind == FileKind::nfg) return read_nfg(file);
  if (kind == FileKind::beats) return read_beats(file);
  Grid grid = kind == FileKind::json ? read_json_grid(file) : read_table_grid(file, CellKind::payoff);
  const std::size_t rows = grid.rows();
  return {checked_names(file, grid.row_names, rows, "row"),
          checked_names(file, grid.column_names, grid.columns, "column"),
          {rows, grid.columns, grid.spellings.numbers(file, grid.mark), std::move(grid.cells)}};
}

MatchUps read_win_rates(TextFile& file) {
  const FileKind kind = sniff_kind(file);
  if (kind == FileKind::nfg || kind == FileKind::beats) {
    file.fail(0, "--win-rates needs a table of chances, and this file gives payoffs; leave the option out");
  }
  return read_match_ups(
      file, kind == FileKind::json ? read_json_grid(file) : read_table_grid(file, CellKind::win_rate));
}

}  // namespace oddsmith
