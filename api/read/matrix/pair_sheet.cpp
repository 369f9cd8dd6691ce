// A match-up chart with a row a pair: two names, then the first one's rate.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

#include "api/read/matrix/sheet.hpp"
#include "api/read/matrix/win_rates.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

using NameSet = std::set<std::string>;
using Rows = std::span<const TableRow>;

struct PairColumns {
  std::size_t first = 0;
  std::size_t second = 0;
  std::size_t rate = 0;
  // With one of these, `rate` holds the wins.
  std::optional<std::size_t> losses{};
  std::optional<std::size_t> games{};

  bool uses(std::size_t column) const {
    return column == first || column == second || column == rate || column == losses || column == games;
  }
};

// Without the colon of "A vs B: 65%".
std::string name_in(const std::string& cell) {
  return cell.substr(0, cell.size() - (cell.ends_with(':') ? 1 : 0));
}

// The different names in a column; none unless every row has one there.
NameSet names_down(Rows rows, std::size_t column) {
  NameSet names;
  for (const TableRow& row : rows) {
    if (column >= row.cells.size() || looks_like_win_rate(row.cells[column])) return {};
    names.insert(case_folded(name_in(row.cells[column])));
  }
  return names;
}

// The two columns of names that have most names in common, and the next column, or else the first, that holds
// none.
std::optional<PairColumns> columns_by_cells(Rows body) {
  constexpr std::size_t most_columns = 40;
  std::vector<NameSet> names;
  while (names.size() < std::min(body.front().cells.size(), most_columns))
    names.push_back(names_down(body, names.size()));
  std::optional<PairColumns> best;
  std::ptrdiff_t most_shared = -1;
  for (std::size_t a = 0; a < names.size(); ++a) {
    for (std::size_t b = a + 1; b < names.size(); ++b) {
      const auto shared =
          std::ranges::count_if(names[a], [&](const std::string& name) { return names[b].contains(name); });
      std::size_t rate = b + 1;
      while (rate < names.size() && !names[rate].empty()) ++rate;
      if (rate == names.size())
        rate = std::ranges::find_if(names, [](const NameSet& some) { return some.empty(); }) - names.begin();
      if (names[a].empty() || names[b].empty() || names[b] == NameSet{"vs"} || rate == names.size() ||
          shared <= most_shared)
        continue;
      best = {a, b, rate};
      most_shared = shared;
    }
  }
  return best;
}

enum class Statistic : std::uint8_t { other, win_rate, rate, wins, losses, games };

Statistic statistic_named(const std::string& name) {
  const std::string key = name_key(name);
  const auto has = [&](std::string_view part) { return key.find(part) != std::string::npos; };
  const auto is_at_an_end = [&](std::string_view part) {
    return key.starts_with(part) || key.ends_with(part);
  };
  constexpr std::array rates{"rate", "%",           "pct",    "percent", "percentage",
                             "prob", "probability", "chance", "ratio"};
  const bool is_rate = std::ranges::any_of(rates, is_at_an_end) || has("winrate");
  if (has("loss") || has("lost") || has("lose") || key == "l")
    return is_rate ? Statistic::other : Statistic::losses;
  if (key == "w" || key.ends_with("wins") || key.ends_with("won") || key.starts_with("wins"))
    return is_rate ? Statistic::win_rate : Statistic::wins;
  if (has("win") || is_at_an_end("wr")) return Statistic::win_rate;
  if (is_rate)
    return has("pick") || has("play") || has("draw") || has("tie") ? Statistic::other : Statistic::rate;
  return has("games") || has("matches") || key == "n" || key == "played" || key == "total" ? Statistic::games
                                                                                           : Statistic::other;
}

// Beside such columns as `games`, the header says which holds the rate. False if it names none.
bool follow_header(const std::vector<std::string>& header, PairColumns& columns) {
  const auto named = [&](Statistic statistic, std::size_t from = 0) -> std::optional<std::size_t> {
    for (std::size_t column = from; column < header.size(); ++column) {
      if (column != columns.first && column != columns.second && statistic_named(header[column]) == statistic)
        return column;
    }
    return std::nullopt;
  };
  for (const Statistic statistic : {Statistic::win_rate, Statistic::rate, Statistic::wins}) {
    const std::optional<std::size_t> column = named(statistic);
    if (!column) continue;
    columns.rate = *column;
    if (statistic != Statistic::wins) return true;
    columns.losses =
        named(Statistic::losses) ? named(Statistic::losses) : named(Statistic::wins, *column + 1);
    if (!columns.losses) columns.games = named(Statistic::games);
    return true;
  }
  return false;
}

Message describe_pairs(const PairColumns& columns, const TableRow& first, bool is_header) {
  const auto title = [&](std::size_t column) {
    return is_header && !first.cells[column].empty() ? cited(first.cells[column])
                                                     : fmt::format("column {}", column + 1);
  };
  std::vector<std::string> skipped;
  for (std::size_t column = 0; column < first.cells.size(); ++column) {
    if (!columns.uses(column)) skipped.push_back(title(column));
  }
  const std::string beside = columns.losses  ? " and " + title(*columns.losses)
                             : columns.games ? " out of " + title(*columns.games)
                                             : "";
  return message("each row is a pair, with how {} does against {} in {}{}{}", title(columns.first),
                 title(columns.second), title(columns.rate), beside,
                 skipped.empty() ? "" : fmt::format("; skipped {}", fmt::join(skipped, ", ")));
}

class Pairs {
 public:
  Pairs(const TextFile& file, PairColumns columns, const TableRow& first, DecimalMark mark)
      : file_(file), columns_(columns), first_(first), sheet_{.mark = mark} {}

  void add(const TableRow& row) {
    require_equally_long(file_, row, first_);
    const std::size_t own = option(name_in(row.cells[columns_.first]), row.line);
    const std::size_t other = option(name_in(row.cells[columns_.second]), row.line);
    std::string rate = row.cells[columns_.rate];
    if (columns_.losses) rate += '-' + row.cells[*columns_.losses];
    if (columns_.games)
      rate = row.cells[*columns_.games] == "0" ? "" : rate + '/' + row.cells[*columns_.games];
    const std::uint32_t cell = sheet_.spellings.add(rate, row.line);
    if (cells_.try_emplace({own, other}, cell).first->second == cell) return;
    file_.fail(row.line, fmt::format("{} against {} has another rate on an earlier line; keep one of the two",
                                     cited(row.cells[columns_.first]), cited(row.cells[columns_.second])));
  }

  Sheet finish(std::vector<Message>& notes) && {
    std::size_t missing = positions_.size() * (positions_.size() - 1) / 2;
    for (const auto& [pair, cell] : cells_) {
      const auto [own, other] = pair;
      if (own < other || (own > other && !cells_.contains({other, own}))) --missing;
    }
    if (missing > 0)
      notes.push_back(message("no row gives {} of the pairs of these {} options; those count as even",
                              missing, positions_.size()));
    sheet_.column_names = sheet_.row_names;
    sheet_.columns = sheet_.row_names.size();
    sheet_.cells.assign(sheet_.columns * sheet_.columns, sheet_.spellings.add("", 0));
    for (const auto& [pair, cell] : cells_) sheet_.cells[pair.first * sheet_.columns + pair.second] = cell;
    return std::move(sheet_);
  }

 private:
  std::size_t option(const std::string& name, std::size_t line) {
    const auto [place, is_new] = positions_.try_emplace(case_folded(name), positions_.size());
    if (is_new) {
      sheet_.row_names.push_back({name, line});
      matrix::require_size(positions_.size(), positions_.size(), file_.place(line));
    }
    return place->second;
  }

  const TextFile& file_;
  PairColumns columns_;
  const TableRow& first_;
  Sheet sheet_;
  std::map<std::string, std::size_t> positions_;
  std::map<std::pair<std::size_t, std::size_t>, std::uint32_t> cells_;
};

}  // namespace

std::optional<Sheet> read_pair_sheet(const TextFile& file, TableReader& table, const MatrixReading& asked,
                                     std::vector<Message>& notes) {
  std::vector<TableRow> head(table.ahead().begin(), table.ahead().end());
  if (head.empty()) return std::nullopt;
  TableRow& first = head.front();
  // A printed table has no name above the numbers of its rows.
  if (first.cells.size() + 1 == head.back().cells.size()) first.cells.emplace(first.cells.begin());
  const Rows body = Rows(head).subspan(head.size() > 1 ? 1 : 0);
  std::optional<PairColumns> columns = columns_by_cells(body);
  if (!columns || columns->rate >= first.cells.size()) return std::nullopt;
  const auto is_option = [&](const std::string& cell) {
    return names_down(body, columns->first).contains(case_folded(cell)) ||
           names_down(body, columns->second).contains(case_folded(cell));
  };
  const std::string& next = first.cells[columns->rate];
  // pandas names the values of a stacked chart 0.
  const bool is_stacked = next == "0" && head.size() > 2 && !is_option(first.cells[columns->first]) &&
                          !is_option(first.cells[columns->second]);
  const bool has_header = asked.header.value_or(is_stacked || !looks_like_win_rate(next));
  // A square chart has its options in the header too.
  if ((has_header && head.size() == 1) || is_option(next)) return std::nullopt;
  const bool rate_is_named = has_header && follow_header(first.cells, *columns);
  if (!rate_is_named && columns->rate < columns->second) return std::nullopt;
  notes.push_back(describe_pairs(*columns, first, has_header));

  Pairs pairs(file, *columns, first, table.mark());
  TableRow row;
  if (has_header) table.next(row);
  while (table.next(row)) pairs.add(row);
  return std::move(pairs).finish(notes);
}

}  // namespace oddsmith::api
