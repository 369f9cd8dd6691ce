#include "api/read/matrix/matrix_file.hpp"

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

matrix::Rules read_rules(TextFile& file, const MatrixReading& asked, std::vector<Message>& notes) {
  const FileKind kind = sniff_kind(file);
  if (kind == FileKind::efg)
    file.fail(0, message("this is a game tree in Gambit's .efg format, and no matrix; use {command=graph}"));
  if (kind != FileKind::table && (asked.header || asked.names))
    notes.push_back(message("{header} and {names} have no effect, since this is no table"));
  if (kind == FileKind::nfg || kind == FileKind::beats) {
    if (asked.cells == CellKind::payoff)
      return kind == FileKind::nfg ? read_nfg(file) : read_beats(file, notes);
    file.fail(
        0,
        message("{win-rates} needs a table of chances, and this file gives payoffs; leave the option out"));
  }
  Sheet sheet = kind == FileKind::table  ? read_table_sheet(file, asked, notes)
                : kind == FileKind::json ? read_json_sheet(file)
                                         : read_array_sheet(file);
  return asked.cells == CellKind::payoff ? rules_of_payoffs(file, std::move(sheet))
                                         : read_match_ups(file, sheet, notes);
}

}  // namespace

MatrixFile read_matrix(TextFile& file, const MatrixReading& asked) {
  std::vector<Message> notes;
  matrix::Rules rules = read_rules(file, asked, notes);
  for (Message& note : notes) note = message("{}: {}", file.name(), note);
  return {file.name(), std::make_shared<const matrix::Rules>(std::move(rules)), std::move(notes)};
}

}  // namespace oddsmith::api
