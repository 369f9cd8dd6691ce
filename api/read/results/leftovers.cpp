#include "api/read/results/leftovers.hpp"

#include <algorithm>
#include <array>

#include "api/text/words.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

constexpr std::size_t most_skipped_names = 100;

bool sounds_like_an_amount(std::string_view name) {
  constexpr std::array starts{"num",    "count", "cnt",  "freq",    "occur", "times", "total",
                              "tally",  "games", "runs", "battles", "wins",  "hits",  "samples",
                              "weight", "prob",  "prop", "perc",    "pct",   "share", "observ"};
  const std::string key = name_key(name);
  return key == "n" || key == "size" || key == "p" || key == "%" || key.ends_with("count") ||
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

void Leftovers::note_cell(const std::string& column, const std::string& cell, DecimalMark mark,
                          bool any_name) {
  const bool may_count = sounds_like_an_amount(column) || (any_name && name_key(column) != "seed");
  if (!may_count || (columns_.size() == most_skipped_names && !columns_.contains(column))) return;
  Cells& cells = columns_[column];
  cells.are_numbers = cells.are_numbers && looks_like_number(cell) && !cell.starts_with('-');
  const std::optional<std::int64_t> whole = parse_whole(cell, mark);
  const bool starts = cells.count == 0 && (whole <= 1 || !sounds_like_an_amount(column));
  cells.number_the_rows = cells.number_the_rows && whole >= 0 && (starts || *whole - 1 == cells.last);
  cells.last = whole;
  ++cells.count;
}

void Leftovers::note_measures(const std::vector<std::string>& names, const std::vector<std::string>& cells,
                              const RowLayout& layout) {
  std::vector<std::size_t> places;
  for (const RowLayout::Place& measure : layout.measures) places.push_back(measure.cell);
  if (layout.payoff) places.push_back(*layout.payoff);
  if (places.empty()) return;
  std::ranges::sort(places);
  const std::string& last = cells[places.back()];
  std::vector<std::string> alike;
  for (const std::size_t place : places) {
    if (cells[place] == last &&
        (measured_rows_ == 0 || std::ranges::count(like_last_measure_, names[place]) > 0))
      alike.push_back(names[place]);
  }
  like_last_measure_ = std::move(alike);
  const bool is_last_alone = places.size() == 1 && places[0] > 0 && places[0] + 1 == names.size();
  if (is_last_alone && names[places[0] - 1] == "index") index_ = "index";
  if (is_last_alone && names.size() == 2 && names[0].empty()) index_ = "";
  sum_of_last_measure_ += static_cast<double>(parse_integer(last).value_or(0));
  ++measured_rows_;
}

std::vector<OtherReading> Leftovers::readings_as_counts() const {
  std::vector<OtherReading> readings;
  if (const std::optional<std::string> name = likely_counts(); name && !name->empty())
    readings.push_back(
        {"each row is one trial", cited(*name) + " counts the trials", {*name + '='}, {*name + "=count"}});
  // Small numbers are no more likely to be counts than measures, and so few trials would pass anyway.
  constexpr double least_mean_count = 10;
  if (!may_hide_counts_ || measured_rows_ < 2 || like_last_measure_.empty() ||
      sum_of_last_measure_ < least_mean_count * static_cast<double>(measured_rows_))
    return readings;
  const std::string& name = like_last_measure_.back();
  OtherReading& reading = readings.emplace_back(
      OtherReading{"each row is one trial", cited(name) + " counts the trials", {name + '=' + name}});
  if (index_ == "") {
    reading.columns = {name, "count"};
    return readings;
  }
  if (index_) reading.map.push_back(*index_ + '=' + name);
  for (const std::string& alike : like_last_measure_)
    reading.map.push_back(alike + (alike == name ? "=count" : "="));
  return readings;
}

std::optional<std::string> Leftovers::likely_counts() const {
  if (!may_hide_counts_) return std::nullopt;
  std::optional<std::string> likeliest;
  for (const auto& [column, cells] : columns_) {
    if (cells.count < 2 || !cells.are_numbers || cells.number_the_rows) continue;
    if (!likeliest || (sounds_like_an_amount(column) && !sounds_like_an_amount(*likeliest)))
      likeliest = column;
  }
  return likeliest;
}

}  // namespace oddsmith::api
