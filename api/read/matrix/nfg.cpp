//   NFG 1 R "title" { "player" "player" } { STRATEGIES STRATEGIES } "optional comment" BODY
//
// STRATEGIES is a count or { "name" ... }. BODY is both payoffs of each cell, or { { "name" payoffs } ... }
// and then each cell's outcome, counted from 1, where 0 pays nothing. The cells go column by column.
#include "api/read/gambit_tokens.hpp"
#include "api/read/matrix/sheet.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

using Token = GambitTokens::Kind;

std::vector<Origin> take_strategies(GambitTokens& tokens, const TextFile& file) {
  const std::size_t line = tokens.line();
  std::vector<std::string> names;
  if (tokens.skip(Token::open)) {
    while (!tokens.skip(Token::close)) {
      names.emplace_back(trimmed(tokens.take(Token::quoted, "a strategy's name in quotes, or }")));
      matrix::require_size(names.size(), 1, file.place(line));
    }
  } else {
    const std::size_t count = tokens.take_count("a number of strategies");
    matrix::require_size(count, 1, file.place(line));
    names.resize(count);
  }
  if (names.empty()) file.fail(line, "each player needs at least one strategy");
  std::vector<Origin> origins;
  for (std::string& name : made_distinct(std::move(names))) origins.push_back({{line}, std::move(name)});
  return origins;
}

// Each pair of payoffs becomes a row of the sheet.
void take_payoffs(GambitTokens& tokens, Sheet& sheet) {
  sheet.start_row({tokens.line()});
  const std::string first = tokens.take(Token::word, "the first player's payoff");
  sheet.add_cell('(' + first + ", " + tokens.take(Token::word, "the second player's payoff") + ')');
}

// Gives each cell's row of the sheet.
std::vector<std::size_t> take_body(GambitTokens& tokens, std::size_t count, Sheet& sheet) {
  if (!tokens.skip(Token::open)) {
    while (sheet.height() < count) take_payoffs(tokens, sheet);
    return positions(0, count);
  }
  sheet.start_row({tokens.line()});
  sheet.add_cell("(0, 0)");
  while (!tokens.skip(Token::close)) {
    tokens.take(Token::open, "{ before an outcome, or }");
    tokens.skip(Token::quoted);
    take_payoffs(tokens, sheet);
    tokens.take(Token::close, "} after an outcome's two payoffs");
  }
  std::vector<std::size_t> cells;
  while (cells.size() < count) {
    const std::size_t line = tokens.line();
    if (cells.emplace_back(tokens.take_count("the number of a cell's outcome")) >= sheet.height())
      sheet.file.fail(line,
                      message("there is no outcome {}; the last is {}", cells.back(), sheet.height() - 1));
  }
  return cells;
}

}  // namespace

MatrixFile read_nfg(TextFile& file) {
  GambitTokens tokens(file);
  const std::size_t line = tokens.line();
  const std::size_t players = tokens.take_prologue("NFG", "1").size();
  if (players != 2) file.fail(line, message("a matrix game has 2 players, not {}", players));
  tokens.take(Token::open, "{ before the strategies");
  Reading reading{"nfg", "a game in Gambit's strategic form"};
  const std::size_t rows = (reading.row_names = take_strategies(tokens, file)).size();
  const std::size_t columns = (reading.column_names = take_strategies(tokens, file)).size();
  matrix::require_size(rows, columns, file.place(tokens.line()));
  tokens.take(Token::close, "} after the strategies of both players");
  tokens.skip(Token::quoted);
  Sheet sheet(file);
  const std::vector<std::size_t> cells = take_body(tokens, rows * columns, sheet);
  tokens.take(Token::end, "the end after " + std::to_string(cells.size()) + " cells");
  const auto locate = [&](std::size_t i, std::size_t j) { return std::pair(cells[j * rows + i], 0UL); };
  return game_of_cells(sheet, std::move(reading), rows, columns, locate, true);
}

}  // namespace oddsmith::api
