#include "api/games/risk/dice_grid.hpp"

#include <map>

#include "api/text/typeset.hpp"

namespace oddsmith::api {

DiceGrid::DiceGrid(const std::vector<Strategy>& strategies) {
  for (const Strategy& strategy : strategies)
    picks_.emplace_back(strategy.state, std::stoi(strategy.moves.front().first));
}

void DiceGrid::describe(Document& document) const {
  document.key("strategies").begin_object().key("defender").begin_object(Spacing::one_line);
  for (const auto& [state, pick] : picks_) document.key(state).integer(pick);
  document.end().end();
}

void DiceGrid::print(Printer& printer) const {
  const std::string heading = "dice for the defender to throw first, by the attacker's highest dice";
  constexpr std::size_t most_rows = 130;
  std::vector<std::pair<std::string, std::map<int, int>>> rows;
  std::map<int, std::size_t, std::greater<>> columns;
  for (const auto& [state, pick] : picks_) {
    const std::size_t last = state.rfind('-') + 1;
    const std::string start = state.substr(0, last) + '?';
    if (rows.empty() || rows.back().first != start) rows.push_back({start, {}});
    const int column = std::stoi(state.substr(last));
    rows.back().second[column] = pick;
    columns[column];
  }
  printer.line();
  if (rows.size() > most_rows)
    return printer.paragraph(message("{}: {json} lists all {} cases", heading, picks_.size()), 2);
  printer.paragraph(heading, 2);
  std::vector<std::vector<std::string>> cells{{"  ? ="}};
  for (auto& [column, place] : columns) {
    place = cells[0].size();
    cells[0].push_back(std::to_string(column));
  }
  for (const auto& [start, by_column] : rows) {
    std::vector<std::string>& line = cells.emplace_back(cells[0].size());
    line[0] = "  " + start;
    for (const auto& [column, pick] : by_column) line[columns[column]] = std::to_string(pick);
  }
  const std::vector<std::string> lines = in_columns(cells, std::vector(cells[0].size(), Align::right));
  printer.line(lines.front());
  printer.line("    " + std::string(lines.front().size() - 4, '-'));
  for (std::size_t i = 1; i < lines.size(); ++i) printer.line(lines[i]);
}

}  // namespace oddsmith::api
