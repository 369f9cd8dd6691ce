#include "api/read/matrix/matrix_file.hpp"

#include <fmt/format.h>

#include "api/read/matrix/beats.hpp"
#include "api/read/matrix/nfg.hpp"
#include "api/read/matrix/win_rates.hpp"
#include "api/read/sniff.hpp"

namespace oddsmith::api {
namespace {

matrix::Rules rules_of_payoffs(const TextFile& file, Sheet sheet) {
  const std::size_t rows = sheet.rows();
  return {checked_names(file, sheet.row_names, rows, "row"),
          checked_names(file, sheet.column_names, sheet.columns, "column"),
          {rows, sheet.columns, sheet.spellings.numbers(file, sheet.mark), std::move(sheet.cells)}};
}

matrix::Rules read_rules(TextFile& file, CellKind cells, std::vector<std::string>& notes) {
  const FileKind kind = sniff_kind(file);
  if (kind == FileKind::efg)
    file.fail(0, message("this is a game tree in Gambit's .efg format, and no matrix; use {command=graph}"));
  if (kind == FileKind::nfg || kind == FileKind::beats) {
    if (cells == CellKind::payoff) return kind == FileKind::nfg ? read_nfg(file) : read_beats(file);
    file.fail(
        0,
        message("{win-rates} needs a table of chances, and this file gives payoffs; leave the option out"));
  }
  Sheet sheet = kind == FileKind::json ? read_json_sheet(file) : read_table_sheet(file, cells);
  if (kind == FileKind::table) notes = drop_margins(file, sheet, cells);
  if (cells == CellKind::payoff) return rules_of_payoffs(file, std::move(sheet));
  MatchUps chart = read_match_ups(file, sheet);
  if (chart.uneven_pairs > 0) {
    notes.push_back(fmt::format("for {} pair{}, p(a,b) + p(b,a) is not 1, so the payoff is p(a,b) - p(b,a)",
                                chart.uneven_pairs, chart.uneven_pairs == 1 ? "" : "s"));
  }
  return std::move(chart.rules);
}

}  // namespace

MatrixFile read_matrix(TextFile& file, bool as_win_rates) {
  std::vector<std::string> notes;
  matrix::Rules rules = read_rules(file, as_win_rates ? CellKind::win_rate : CellKind::payoff, notes);
  for (std::string& note : notes) note.insert(0, file.name() + ": ");
  return {file.name(), std::make_shared<const matrix::Rules>(std::move(rules)), {notes.begin(), notes.end()}};
}

}  // namespace oddsmith::api
