#include "cli/matrix/matrix_file.hpp"

#include <fmt/core.h>

#include "cli/matrix/beats.hpp"
#include "cli/matrix/nfg.hpp"
#include "cli/matrix/win_rates.hpp"
#include "cli/read/sniff.hpp"

namespace oddsmith::cli {
namespace {

matrix::Rules read_payoffs(TextFile& file, FileKind kind) {
  if (kind == FileKind::nfg) return read_nfg(file);
  if (kind == FileKind::beats) return read_beats(file);
  Sheet sheet = kind == FileKind::json ? read_json_sheet(file) : read_table_sheet(file, CellKind::payoff);
  const std::size_t rows = sheet.rows();
  return {checked_names(file, sheet.row_names, rows, "row"),
          checked_names(file, sheet.column_names, sheet.columns, "column"),
          {rows, sheet.columns, sheet.spellings.numbers(file, sheet.mark), std::move(sheet.cells)}};
}

MatchUps read_chart(TextFile& file, FileKind kind) {
  if (kind == FileKind::nfg || kind == FileKind::beats) {
    file.fail(0, "--win-rates needs a table of chances, and this file gives payoffs; leave the option out");
  }
  return read_match_ups(
      file, kind == FileKind::json ? read_json_sheet(file) : read_table_sheet(file, CellKind::win_rate));
}

}  // namespace

MatrixFile read_matrix(TextFile& file, bool as_win_rates) {
  const FileKind kind = sniff_kind(file);
  if (!as_win_rates) return {file.name(), std::make_shared<const matrix::Rules>(read_payoffs(file, kind))};
  MatchUps chart = read_chart(file, kind);
  MatrixFile result{file.name(), std::make_shared<const matrix::Rules>(std::move(chart.rules))};
  if (chart.uneven_pairs > 0) {
    result.warnings.push_back(
        fmt::format("{}: for {} pair{}, p(a,b) + p(b,a) is not 1, so the payoff is p(a,b) - p(b,a)",
                    file.name(), chart.uneven_pairs, chart.uneven_pairs == 1 ? "" : "s"));
  }
  return result;
}

const MatrixFile& MatrixFiles::read(const std::string& path, bool as_win_rates) {
  const std::lock_guard lock(mutex_);
  const std::pair key(path, as_win_rates);
  if (const auto known = files_.find(key); known != files_.end()) return known->second;
  TextFile file = TextFile::open(path);
  return files_.emplace(key, read_matrix(file, as_win_rates)).first->second;
}

}  // namespace oddsmith::cli
