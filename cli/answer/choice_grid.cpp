#include "cli/answer/choice_grid.hpp"

#include <fmt/format.h>

#include <map>
#include <memory>

#include "cli/write/console.hpp"
#include "cli/write/json_writer.hpp"
#include "cli/write/text.hpp"

namespace oddsmith::cli {
namespace {

using Picks = std::vector<std::pair<std::string, int>>;

void write_picks(Console& console, const Picks& picks, const std::string& heading) {
  constexpr std::size_t most_rows = 130;
  std::vector<std::pair<std::string, std::map<int, int>>> rows;
  std::map<int, std::size_t, std::greater<>> columns;
  for (const auto& [state, pick] : picks) {
    const std::size_t last = state.rfind('-') + 1;
    const std::string start = state.substr(0, last) + '?';
    if (rows.empty() || rows.back().first != start) rows.push_back({start, {}});
    const int column = std::stoi(state.substr(last));
    rows.back().second[column] = pick;
    columns[column];
  }
  console.line();
  if (rows.size() > most_rows)
    return console.paragraph(fmt::format("{}: --json lists all {} cases", heading, picks.size()), 2);
  console.paragraph(heading, 2);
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
  console.line(lines.front());
  console.line("    " + std::string(lines.front().size() - 4, '-'));
  for (std::size_t i = 1; i < lines.size(); ++i) console.line(lines[i]);
}

}  // namespace

Report with_choice_grid(Answer answer, const std::string& player, const std::string& heading) {
  if (answer.strategies.empty()) return {std::move(answer)};
  const auto picks = std::make_shared<Picks>();
  for (const Strategy& strategy : answer.strategies)
    picks->emplace_back(strategy.state, std::stoi(strategy.moves.front().first));
  const auto json = [picks, player](JsonWriter& writer) {
    writer.key("strategies").begin_object().key(player).begin_object(JsonWriter::Layout::one_line);
    for (const auto& [state, pick] : *picks) writer.key(state).integer(pick);
    writer.end().end();
  };
  const auto text = [picks, heading](Console& console) { write_picks(console, *picks, heading); };
  return {.answer = std::move(answer), .sections = {{json, text}}, .strategies_in_section = true};
}

}  // namespace oddsmith::cli
