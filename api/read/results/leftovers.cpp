#include "api/read/results/leftovers.hpp"

#include <algorithm>
#include <array>

#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t most_skipped_names = 100;

bool sounds_like_an_amount(std::string_view name) {
  constexpr std::array starts{"num",    "count", "cnt",  "freq",    "occur", "times", "total",
                              "tally",  "games", "runs", "battles", "wins",  "hits",  "samples",
                              "weight", "prob",  "prop", "perc",    "pct",   "share"};
  const std::string key = name_key(name);
  return key == "n" || key == "p" || key == "%" || key.ends_with("count") ||
         std::ranges::any_of(starts, [&](const char* start) { return key.starts_with(start); });
}

}  // namespace

bool sounds_like_an_outcome(std::string_view name) {
  constexpr std::array names{"draw", "draws", "drawn", "tie", "ties", "tied", "stopped", "neverends"};
  const std::string key = name_key(name);
  if (key.starts_with("total") || key.starts_with("games")) return false;
  return key.ends_with("win") || key.ends_with("wins") || key.ends_with("won") ||
         std::ranges::count(names, key) > 0;
}

void Leftovers::skip(const std::string& description) {
  if (skipped_.size() < most_skipped_names && std::ranges::count(skipped_, description) == 0)
    skipped_.push_back(description);
}

std::vector<std::string> Leftovers::skipped() const {
  std::vector<std::string> descriptions = skipped_;
  std::erase_if(descriptions, [&](const std::string& description) { return placed_.contains(description); });
  return descriptions;
}

void Leftovers::note_cell(const std::string& column, const std::string& cell, DecimalMark mark) {
  if (!sounds_like_an_amount(column) || (columns_.size() == most_skipped_names && !columns_.contains(column)))
    return;
  Cells& cells = columns_[column];
  cells.are_numbers = cells.are_numbers && looks_like_number(cell) && !cell.starts_with('-');
  const std::optional<std::int64_t> whole = parse_whole(cell, mark);
  cells.number_the_rows = cells.number_the_rows && (whole == cells.count || whole == cells.count + 1);
  ++cells.count;
}

std::optional<std::string> Leftovers::likely_counts() const {
  if (!may_hide_counts_) return std::nullopt;
  for (const auto& [column, cells] : columns_) {
    if (cells.count > 1 && cells.are_numbers && !cells.number_the_rows) return column;
  }
  return std::nullopt;
}

}  // namespace oddsmith::api
