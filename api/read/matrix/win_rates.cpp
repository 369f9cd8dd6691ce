#include "api/read/matrix/win_rates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

constexpr std::array<std::string_view, 4> dashes = {"-", "\u2013", "\u2014", "\u2212"};

bool is_blank_rate(std::string_view text) { return text.empty() || std::ranges::count(dashes, text) > 0; }

// The wins and the losses of "6-4".
std::optional<std::pair<std::string_view, std::string_view>> split_score(std::string_view text) {
  for (const std::string_view dash : dashes) {
    const std::size_t at = text.find(dash, 1);
    if (at == std::string_view::npos) continue;
    const auto score = std::pair(trimmed(text.substr(0, at)), trimmed(text.substr(at + dash.size())));
    if (looks_like_number(score.first) && looks_like_number(score.second)) return score;
  }
  return std::nullopt;
}

// Nothing for a blank, or a score of 0-0.
std::optional<Rational> read_rate(const TextFile& file, const Spellings::Spelling& cell, DecimalMark mark) {
  if (is_blank_rate(cell.text)) return std::nullopt;
  const auto number = [&](std::string_view text) {
    return file.at(cell.line, [&] { return parse_number(text, mark); });
  };
  std::optional<Rational> rate = number(cell.text);
  if (const auto score = split_score(cell.text); score && !rate) {
    const auto wins = number(score->first);
    const auto losses = number(score->second);
    if (wins == 0 && losses == 0) return std::nullopt;
    if (wins >= 0 && losses >= 0) rate = *wins / (*wins + *losses);
  }
  if (rate && *rate >= 0 && *rate <= 1) return rate;
  file.fail(cell.line,
            fmt::format("{} is not a chance to win; write 55%, 0.55 or 6-4, or - if it is not known",
                        cited(cell.text)));
}

// For each row, the column of the same name, if need be whatever its case and spaces.
std::vector<std::size_t> matching_columns(const TextFile& file, const Sheet& sheet,
                                          const std::vector<std::string>& rows) {
  const bool both_named = !sheet.row_names.empty() && !sheet.column_names.empty();
  const auto columns = both_named ? checked_names(file, sheet.column_names, sheet.columns, "column") : rows;
  const bool spelt_alike = std::set(rows.begin(), rows.end()) == std::set(columns.begin(), columns.end());
  const auto key = [&](const std::string& name) { return spelt_alike ? name : name_key(name); };
  std::map<std::string, std::size_t> unmatched;
  for (std::size_t j = 0; j < columns.size(); ++j) unmatched.emplace(key(columns[j]), j);
  std::vector<std::size_t> matching;
  for (const std::string& name : rows) {
    const auto column = unmatched.extract(key(name));
    if (column.empty()) {
      file.fail(sheet.row_names[matching.size()].line,
                fmt::format("no column is named {}; a match-up chart has the same names on both sides",
                            cited(name)));
    }
    matching.push_back(column.mapped());
  }
  return matching;
}

// Without names, half a chart loses its blank row and column as margins, and match-ups fall on the diagonal.
void refuse_shifted_triangle(const TextFile& file, const Sheet& sheet,
                             const std::vector<std::optional<Rational>>& rates) {
  if (!sheet.row_names.empty() || !sheet.column_names.empty()) return;
  bool uneven_diagonal = false;
  bool has_upper = false;
  bool has_lower = false;
  for (std::size_t cell = 0; cell < sheet.cells.size(); ++cell) {
    const std::optional<Rational>& rate = rates[sheet.cells[cell]];
    const std::size_t row = cell / sheet.columns;
    const std::size_t column = cell % sheet.columns;
    uneven_diagonal = uneven_diagonal || (row == column && rate && *rate != 0 && *rate != ratio(1, 2));
    has_upper = has_upper || (row < column && rate);
    has_lower = has_lower || (row > column && rate);
  }
  if (!uneven_diagonal || (has_upper && has_lower)) return;
  file.fail(0,
            "a blank row and column seem to be missing from this half of a chart; write - on its diagonal");
}

}  // namespace

bool looks_like_win_rate(std::string_view text) {
  const bool is_above_one =
      text.find_first_not_of("0123456789") == std::string_view::npos && text != "0" && text != "1";
  return is_blank_rate(text) || split_score(text) || (looks_like_number(text) && !is_above_one);
}

MatchUps read_match_ups(const TextFile& file, const Sheet& sheet) {
  std::vector<std::optional<Rational>> rates;
  for (const auto& cell : sheet.spellings.all()) rates.push_back(read_rate(file, cell, sheet.mark));
  const std::size_t size = sheet.columns;
  if (sheet.rows() != size) {
    file.fail(0, fmt::format(
                     "a match-up chart has the same names on both sides, but this has {} rows and {} columns",
                     sheet.rows(), size));
  }
  refuse_shifted_triangle(file, sheet, rates);
  const auto names = sheet.row_names.empty() ? checked_names(file, sheet.column_names, size, "column")
                                             : checked_names(file, sheet.row_names, size, "row");
  const std::vector<std::size_t> column = matching_columns(file, sheet, names);

  MatchUps chart{.rules = {names, names, {size, size, {}, {}}}};
  Matrix& payoffs = chart.rules.payoffs;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> known;
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t b = 0; b < size; ++b) {
      const auto pair = std::pair(sheet.cells[a * size + column[b]], sheet.cells[b * size + column[a]]);
      const std::optional<Rational>& own = rates[pair.first];
      const std::optional<Rational>& mirror = rates[pair.second];
      if (a < b && own && mirror && *own + *mirror != 1) ++chart.uneven_pairs;
      const auto [place, is_new] = known.try_emplace(pair, known.size());
      payoffs.cells.push_back(place->second);
      if (!is_new) continue;
      const Rational chance = own.value_or(1 - mirror.value_or(ratio(1, 2)));
      payoffs.values.push_back(chance - mirror.value_or(1 - chance));
    }
  }
  return chart;
}

}  // namespace oddsmith::api
