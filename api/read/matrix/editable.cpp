#include "api/read/matrix/editable.hpp"

#include "api/read/matrix/chart.hpp"
#include "api/read/sniff.hpp"
#include "api/text/words.hpp"
#include "solver/number/format.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

std::optional<std::string> short_decimal(const Rational& x) {
  for (int digits = 0; digits <= 12; ++digits) {
    if (power(10, digits) % denominator(x) == 0) return to_decimal(x, digits);
  }
  return std::nullopt;
}

std::string rate_text(const Rational& rate) {
  const std::optional<std::string> percent = short_decimal(100 * rate);
  return percent ? *percent + '%' : to_string(rate);
}

Rational rate_at(const MatrixFile& chart, std::size_t i, std::size_t j) {
  return (chart.rules.payoffs(i, j) + 1) / 2;
}

// What a bare number or a comma means depends on the other cells, and a list has no cell for a rate.
void settle_rates(const MatrixFile& chart, EditableMatrix& grid) {
  const auto is_given = [&](std::size_t i, std::size_t j) {
    return has_digit(chart.reading.cells[i][j].text);
  };
  const bool has_cells = chart.reading.shape != "games" && chart.reading.shape != "match-ups";
  for (std::size_t cell = 0; cell < grid.cells.size() * grid.cells.size(); ++cell) {
    const auto [i, j] = std::pair(cell / grid.cells.size(), cell % grid.cells.size());
    std::string& text = grid.cells[i][j].text;
    const bool is_known = has_cells ? is_given(i, j) : !chart.reading.cells[i][j].text.empty();
    if (i == j || !is_known) {
      text.clear();
      if (i != j && (has_cells ? is_given(j, i) : !chart.reading.cells[j][i].text.empty())) {
        const Rational percent = 100 * rate_at(chart, i, j);
        grid.implied[{i, j}] = short_decimal(percent).value_or(to_decimal(percent, 1)) + '%';
      }
    } else if (!has_cells || holds_any(text, ",") || (looks_like_number(text) && !holds_any(text, "% /"))) {
      text = rate_text(rate_at(chart, i, j));
    }
  }
}

EditableMatrix as_read(const MatrixFile& read) {
  const Reading& reading = read.reading;
  EditableMatrix grid{read.rules.of_win_rates, true, reading.row_names, reading.column_names, reading.cells};
  if (grid.of_win_rates) {
    settle_rates(read, grid);
    return grid;
  }
  for (std::size_t i = 0; i < grid.cells.size(); ++i) {
    for (std::size_t j = 0; j < grid.cells[i].size(); ++j) {
      const Rational& payoff = read.rules.payoffs(i, j);
      std::string& text = grid.cells[i][j].text;
      if (text.size() > 100 || parse_rational(text) != payoff)
        text = short_decimal(payoff).value_or(to_string(payoff));
    }
  }
  return grid;
}

std::optional<EditableMatrix> as_nearly_read(TextFile& file, const TableHints& hints) {
  if (sniff_kind(file) != FileKind::table) return std::nullopt;
  const Sheet sheet = table_sheet(file, hints);
  if (sheet.height() * sheet.width() > max_traced_cells) return std::nullopt;
  std::optional<EditableMatrix> best;
  std::size_t fewest = SIZE_MAX;
  for (const Block& block : hints.win_rates ? chart_blocks(sheet, hints) : payoff_blocks(sheet, hints)) {
    EditableMatrix grid{hints.win_rates, false, block.reading.row_names, block.reading.column_names};
    std::size_t faults = 0;
    for (const std::size_t i : block.rows) {
      std::vector<Origin>& row = grid.cells.emplace_back();
      for (const std::size_t j : block.columns) {
        const std::string& text = row.emplace_back(sheet.at(i, j)).text;
        faults += (hints.win_rates ? looks_like_win_rate(text) : looks_like_number(text)) ? 0 : 1;
      }
    }
    // In a chart, an edit of one side's options goes to the other's, so they must be in one order.
    const bool is_square = block.rows.size() == block.columns.size() &&
                           (grid.rows.empty() || grid.columns.empty() ||
                            std::ranges::equal(grid.rows, grid.columns, {}, &Origin::text, &Origin::text));
    if (faults < fewest && (is_square || !hints.win_rates)) std::tie(best, fewest) = std::pair(grid, faults);
  }
  return best;
}

std::optional<EditableMatrix> of_any_size(const Source& source, const TableHints& hints) {
  try {
    TextFile file(source);
    return as_read(read_matrix(file, hints));
  } catch (const FileError&) {
    TextFile file(source);
    return as_nearly_read(file, hints);
  }
}

}  // namespace

std::optional<EditableMatrix> editable_matrix(const Source& source, const TableHints& hints,
                                              std::size_t most_options) {
  try {
    std::optional<EditableMatrix> grid = of_any_size(source, hints);
    if (grid && !grid->cells.empty() && std::max(grid->cells.size(), grid->cells[0].size()) <= most_options)
      return grid;
  } catch (const Error&) {  // the question about the game says why
  }
  return std::nullopt;
}

}  // namespace oddsmith::api
