// The shapes of a matrix or a match-up chart in a table of text. A shape names the blocks of the table where
// the matrix may be, and reads each: it gives nothing if it does not apply, and throws at a cell that it
// cannot take.
#include "api/read/matrix/matrix_file.hpp"

#include <array>
#include <map>

#include "api/read/matrix/chart.hpp"
#include "api/read/sniff.hpp"
#include "api/text/words.hpp"
#include "models/matrix/game.hpp"

namespace oddsmith::api {
namespace {

MatrixFile game_of_block(const Sheet& sheet, const Block& block, bool are_pairs = false) {
  const auto locate = [&](std::size_t i, std::size_t j) {
    return std::pair(block.rows[i], block.columns[j]);
  };
  return game_of_cells(sheet, block.reading, block.rows.size(), block.columns.size(), locate, are_pairs);
}

// Where the header has the likes of `row`, `column` and `payoff`, once each. Of just three columns, the
// payoffs' may have any name. Empty for another header, such as `Row,Col 1,Col 2`.
std::vector<std::size_t> long_columns(const Sheet& sheet) {
  std::array<std::vector<std::size_t>, 4> found;  // the last are the others
  for (std::size_t column = 0; column < sheet.width(); ++column) {
    const std::string key = name_key(sheet.text(0, column));
    const auto names = [&](std::string_view side) {
      return key == side ||
             (key.starts_with(side) &&
              is_among(key.substr(side.size()), "s option strategy move action player name index id"));
    };
    const std::size_t kind = names("row") ? 0 : (names("col") || names("column") ? 1 : 3);
    if (!key.empty()) found.at(holds_any(key, "payoff value") ? 2 : kind).push_back(column);
  }
  if (found[2].empty()) found[2] = found[3];
  if (found[0].size() != 1 || found[1].size() != 1 || found[2].empty()) return {};
  if (found[2].size() > 1) {
    sheet.file.fail(
        sheet.place(0, found[2][1]),
        message("several columns may hold the payoff of a row against a column; keep only the row "
                "player's, or say {shape=payoffs}"));
  }
  return {found[0][0], found[1][0], found[2][0]};
}

MaybeMatrix read_pairs(const Sheet& sheet, const Block& block, const TableHints& hints) {
  const auto holds_pairs = [&](std::size_t i) {
    return std::ranges::all_of(block.columns,
                               [&](std::size_t j) { return split_pair(sheet.text(i, j)).has_value(); });
  };
  if (!hints.shape && !std::ranges::all_of(block.rows, holds_pairs)) return std::nullopt;
  return game_of_block(sheet, block, true);
}

MaybeMatrix read_payoffs(const Sheet& sheet, const Block& block, const TableHints& hints) {
  if (!hints.shape && !long_columns(sheet).empty()) return std::nullopt;
  // Unless semicolons separate them, cells that are all like 8,2 are refused if they are not zero-sum.
  if (!hints.shape && sheet.separator != ';' && holds_any(sheet.text(block.rows[0], block.columns[0]), ","))
    read_pairs(sheet, block, hints);
  return game_of_block(sheet, block);
}

// The first line holds the numbers of rows and of columns, or one number for both.
std::vector<Block> sized_blocks(const Sheet& sheet, const TableHints& /*hints*/) {
  std::vector<std::string> sizes;
  for (std::size_t column = 0; column < sheet.width(); ++column) sizes.push_back(sheet.text(0, column));
  while (sizes.size() > 1 && sizes.back().empty()) sizes.pop_back();
  if (sheet.height() < 2 || sizes.size() > 2 || sizes.front() != std::to_string(sheet.height() - 1) ||
      sizes.back() != std::to_string(sheet.width(1)))
    return {};
  sheet.require_rectangle(1);
  return {{positions(1, sheet.height()), positions(0, sheet.width(1))}};
}

// The three columns that the header names; or the only three, perhaps after pandas' index.
std::vector<Block> long_blocks(const Sheet& sheet, const TableHints& hints) {
  const std::size_t width = sheet.width();
  std::vector<std::size_t> columns = long_columns(sheet);
  const bool is_named = !columns.empty();
  if (!is_named && (width == 3 || (width == 4 && sheet.text(0, 0).empty())))
    columns = positions(width - 3, width);
  if (sheet.height() < 2 || columns.empty()) return {};
  sheet.require_rectangle();
  Reading reading;
  for (std::size_t column = 0; column < width; ++column) {
    if (std::ranges::count(columns, column) == 0) reading.leave_out("column " + std::to_string(column + 1));
  }
  std::vector<Block> blocks;
  if (hints.header != false) blocks.push_back({positions(1, sheet.height()), columns, reading});
  if (!hints.header.value_or(is_named)) blocks.push_back({positions(0, sheet.height()), columns, reading});
  return blocks;
}

MaybeMatrix read_long_table(const Sheet& sheet, const Block& block, const TableHints& hints) {
  Reading reading = block.reading;
  std::array<std::map<std::uint32_t, std::size_t>, 2> options;  // each player's, by their spellings
  const auto option = [&](std::size_t line, std::size_t player) {
    const std::size_t column = block.columns[player];
    const auto [known, is_new] =
        options.at(player).try_emplace(sheet.spelling(line, column), options.at(player).size());
    if (is_new) (player == 0 ? reading.row_names : reading.column_names).push_back(sheet.at(line, column));
    return known->second;
  };
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> lines;
  std::optional<std::size_t> repeated;
  for (const std::size_t line : block.rows) {
    if (!lines.try_emplace({option(line, 0), option(line, 1)}, line).second && !repeated) repeated = line;
  }
  const auto [rows, columns] = std::pair(options[0].size(), options[1].size());
  const auto locate = [&](std::size_t i, std::size_t j) {
    return std::pair(lines.at({i, j}), block.columns[2]);
  };
  if (!repeated && lines.size() == rows * columns)
    return game_of_cells(sheet, reading, rows, columns, locate);
  const bool has_names = is_word(reading.row_names.back().text) && is_word(reading.column_names.back().text);
  const bool pairs_names = has_names && columns > 1 && rows < lines.size();
  if (!hints.shape && long_columns(sheet).empty() && !pairs_names) return std::nullopt;
  std::size_t cell = repeated ? option(*repeated, 0) * columns + option(*repeated, 1) : 0;
  while (!repeated && lines.contains({cell / columns, cell % columns})) ++cell;
  sheet.file.fail(
      sheet.place(repeated.value_or(block.rows.back()), 0).line,
      message("{} against {} {}; each of the {} by {} cells needs one line",
              cited(reading.row_names[cell / columns].text), cited(reading.column_names[cell % columns].text),
              repeated ? "comes twice" : "is missing", rows, columns));
}

std::vector<Block> whole_sheet(const Sheet& /*sheet*/, const TableHints& /*hints*/) { return {Block{}}; }

struct TableShape {
  const char* name;
  const char* description;
  bool of_win_rates;
  std::vector<Block> (*blocks)(const Sheet&, const TableHints&);
  MaybeMatrix (*read)(const Sheet&, const Block&, const TableHints&);
};

// The first is the plain reading.
constexpr std::array<TableShape, 7> table_shapes{{
    {"payoffs", "payoffs", false, payoff_blocks, read_payoffs},
    {"pairs", "pairs of payoffs", false, payoff_blocks, read_pairs},
    {"sized", "payoffs under a line that gives their size", false, sized_blocks, read_payoffs},
    {"long", "a line for each cell: its row, its column and its payoff", false, long_blocks, read_long_table},
    {"chart", "a match-up chart", true, chart_blocks, read_chart},
    {"games", "a row for each game", true, whole_sheet, read_games},
    {"match-ups", "a row for each match-up", true, whole_sheet, read_match_ups},
}};

void try_shape(const TableShape& shape, const Sheet& sheet, const TableHints& hints,
               Attempts<MatrixFile>& attempts) {
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const FileError& error) {
      if (shape.of_win_rates == hints.win_rates)
        attempts.add_misfit(error);  // only the kind asked for is blamed
    }
  };
  const bool is_plain = &shape == table_shapes.data() || hints.shape || hints.win_rates;
  const Mention option =
      shape.of_win_rates && !hints.win_rates ? Mention{"win-rates"} : Mention{"shape", shape.name};
  std::vector<Block> blocks;
  attempt([&] { blocks = shape.blocks(sheet, hints); });
  for (Block& block : blocks) {
    Reading& reading = block.reading;
    reading.shape = shape.name;
    reading.description = shape.description + reading.description;
    reading.options.insert(reading.options.begin(), option);
    for (const std::string& title : sheet.titles) reading.leave_out(title);
    attempt([&] {
      MaybeMatrix fit = shape.read(sheet, block, hints);
      const bool leaves_a_choice = fit && fit->rules.rows.size() > 1 && fit->rules.columns.size() > 1;
      if (leaves_a_choice || (fit && is_plain && attempts.fits.empty()))
        attempts.fits.push_back(*std::move(fit));
    });
  }
}

// Whether the value is the same, and each player's mix of the options by their names.
bool have_one_answer(const MatrixFile& one, const MatrixFile& other) {
  const auto answer_to = [](const matrix::Rules& rules) {
    const Answer answer = matrix::solve(rules).answer;
    std::map<std::pair<std::string, std::string>, Rational> played;
    for (const Strategy& strategy : answer.strategies) {
      for (const auto& [move, share] : strategy.moves) {
        if (share != 0) played[{strategy.player, move}] = share;
      }
    }
    return std::tuple(answer.payoff->exact(), played, rules.of_win_rates);
  };
  return !one.reading.cells.empty() && answer_to(one.rules) == answer_to(other.rules);
}

Attempts<MatrixFile> try_shapes(const Sheet& sheet, TableHints hints) {
  Attempts<MatrixFile> attempts;
  for (const TableShape& shape : table_shapes) {
    if (hints.shape.value_or(shape.name) != shape.name || (hints.win_rates && !shape.of_win_rates)) continue;
    hints.win_rates = hints.win_rates || (hints.shape && shape.of_win_rates);
    try_shape(shape, sheet, hints, attempts);
  }
  const bool was_asked = hints.shape || hints.win_rates;
  attempts.add_misfit(
      sheet.file.error_at({}, was_asked ? "the table is not of the shape asked for" : "it has no payoffs"));
  return attempts;
}

// The options with which a table that has a fault at this place can be read. They are tried before they are
// offered.
Message advice_for(const Sheet& sheet, const TableHints& hints, Place fault) {
  if (hints.win_rates) return "";
  TableHints named = hints;
  const bool is_top = !hints.header && fault.line == sheet.place(0, 0).line;
  const bool is_left = !hints.names && fault.column == sheet.place(sheet.height() - 1, 0).column;
  if (is_top) named.header = true;
  if (is_left) named.names = true;
  if ((is_top || is_left) && !try_shapes(sheet, named).fits.empty())
    return "; if it is a name, say" + (is_top ? message(" {header=yes}") : "") +
           (is_left ? message(" {names=yes}") : "");
  TableHints rates = hints;
  rates.win_rates = true;
  return try_shapes(sheet, rates).fits.empty() ? "" : message("; use {win-rates} for a match-up chart");
}

MatrixFile read_table(TextFile& file, const TableHints& hints) {
  const Sheet sheet = table_sheet(file, hints);
  Attempts<MatrixFile> attempts = try_shapes(sheet, hints);
  if (attempts.fits.empty()) attempts.nearest->append(advice_for(sheet, hints, attempts.nearest->place()));
  return the_one_reading(file.name(), std::move(attempts), have_one_answer);
}

}  // namespace

std::vector<std::string> table_shape_names() {
  std::vector<std::string> names(table_shapes.size());
  std::ranges::transform(table_shapes, names.begin(), &TableShape::name);
  return names;
}

MatrixFile read_matrix(TextFile& file, const TableHints& hints) {
  const FileKind kind = sniff_kind(file);
  if (kind == FileKind::table) return read_table(file, hints);
  if (kind == FileKind::efg)
    file.fail(0, message("this is a game tree in Gambit's .efg format, and no matrix; use {command=graph}"));
  if (kind == FileKind::nfg || kind == FileKind::beats) {
    if (hints.win_rates) file.fail(0, message("this gives payoffs, and no chances; leave out {win-rates}"));
    return kind == FileKind::nfg ? read_nfg(file) : read_beats(file);
  }
  Reading reading{kind == FileKind::json ? "json" : "array",
                  hints.win_rates ? "an array of win rates" : "an array of payoffs"};
  const Sheet sheet = kind == FileKind::json ? json_sheet(file, reading) : array_sheet(file);
  sheet.require_rectangle();
  const Block block{positions(0, sheet.height()), positions(0, sheet.width()), reading};
  return hints.win_rates ? *read_chart(sheet, block, hints) : game_of_block(sheet, block);
}

}  // namespace oddsmith::api
