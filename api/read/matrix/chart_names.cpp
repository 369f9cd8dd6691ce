// Which column of a match-up chart is which row.
#include "api/read/matrix/chart.hpp"
#include "api/text/typeset.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

// Without case, spaces, full stops, or the "vs" of "vs Monk".
std::vector<std::string> chart_keys(const std::vector<Origin>& names) {
  std::vector<std::string> keys;
  for (const auto& [place, name] : names) {
    const bool has_vs =
        holds_any(ascii_lower(name.substr(0, 3)), "vs.") || ascii_lower(name).starts_with("vs ");
    std::erase(keys.emplace_back(name_key(name.substr(has_vs ? 3 : 0))), '.');
  }
  return keys;
}

// 3 for the same name; 2 if one begins the other; 1 if the shorter has the longer's first letter and some of
// the others in their order, as DK has of Donkey Kong; else 0.
int likeness(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  if (a.empty() || a[0] != b[0]) return 0;
  if (b.starts_with(a)) return a == b ? 3 : 2;
  for (const char c : b) a.remove_prefix(a.starts_with(c) ? 1 : 0);
  return a.empty() ? 1 : 0;
}

// Each row's column, or one past the last. The likest are matched first, and only where neither has another.
std::vector<std::size_t> match_names(const std::vector<std::string>& rows,
                                     const std::vector<std::string>& columns) {
  const std::size_t size = rows.size();
  std::vector<std::size_t> matches(size, size);
  std::vector<std::size_t> free_rows = positions(0, size);
  std::vector<std::size_t> free_columns = free_rows;
  for (const int least : {3, 2, 1, 1}) {
    for (const std::size_t column : std::vector(free_columns)) {
      std::vector<std::size_t> alike = free_rows;
      std::erase_if(alike, [&](std::size_t row) { return likeness(rows[row], columns[column]) < least; });
      const auto claims = [&](std::size_t other) {
        return likeness(rows[alike[0]], columns[other]) >= least;
      };
      if (alike.size() != 1 || std::ranges::count_if(free_columns, claims) != 1) continue;
      matches[alike[0]] = column;
      std::erase(free_rows, alike[0]);
      std::erase(free_columns, column);
    }
  }
  // Columns that are numbered, or abbreviated alike, may simply be in the rows' order.
  const bool are_numbered = counts_up(rows) || counts_up(columns);
  const auto stays = [&](std::size_t i) {
    return matches[i] == i || (matches[i] == size && (are_numbered || likeness(rows[i], columns[i]) > 0));
  };
  return std::ranges::all_of(positions(0, size), stays) ? positions(0, size) : matches;
}

}  // namespace

void match_columns(const TextFile& file, Block& block) {
  const std::vector<std::string> rows = chart_keys(block.reading.row_names);
  const std::vector<std::string> columns = chart_keys(block.reading.column_names);
  if (rows == columns) return;
  const Block given = block;
  const std::vector<std::size_t> matches = match_names(rows, columns);
  std::vector<std::string> short_names;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto& [place, name] = given.reading.row_names[i];
    if (matches[i] == rows.size())
      file.fail(place, "no column is named " + cited(name) + "; a chart has the same names on both sides");
    block.columns[i] = given.columns[matches[i]];
    const Origin& own = block.reading.column_names[i] = given.reading.column_names[matches[i]];
    if (rows[i] != columns[matches[i]]) short_names.push_back(cited(own.text) + " is " + cited(name));
  }
  if (!short_names.empty())
    block.reading.notes.push_back(shortened("Of the columns, " + listed(short_names) + '.', 400));
}

}  // namespace oddsmith::api
