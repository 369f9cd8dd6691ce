// Which column of a match-up chart is which row.
#include <fmt/format.h>

#include <algorithm>

#include "api/read/matrix/win_rates.hpp"
#include "api/text/words.hpp"

namespace oddsmith::api {
namespace {

using Names = std::vector<std::string>;

// Without case, spaces, full stops, or the "vs" of "vs Monk".
std::string chart_key(const std::string& name) {
  const std::string lower = ascii_lower(name);
  std::string key = name_key(lower.starts_with("vs ") || lower.starts_with("vs.") ? name.substr(3) : name);
  std::erase(key, '.');
  return key;
}

bool are_same(const std::string& a, const std::string& b) { return a == b; }

bool one_begins_other(const std::string& a, const std::string& b) {
  return !a.empty() && !b.empty() && (a.starts_with(b) || b.starts_with(a));
}

// The shorter has the longer's first letter, and some of the others in their order: DK for Donkey Kong.
bool one_abbreviates_other(const std::string& a, const std::string& b) {
  const bool a_is_shorter = a.size() < b.size();
  std::string_view letters = a_is_shorter ? a : b;
  if (letters.empty() || a[0] != b[0]) return false;
  for (const char c : a_is_shorter ? b : a) {
    if (letters.starts_with(c)) letters.remove_prefix(1);
  }
  return letters.empty();
}

class Matching {
 public:
  explicit Matching(std::size_t size) : columns_(size, size), is_taken_(size) {}

  // Gives a row its column where just one that is left fits it, and that fits no other row that is left.
  void add(const Names& rows, const Names& columns, bool (*fits)(const std::string&, const std::string&)) {
    const std::size_t size = rows.size();
    std::vector<std::vector<std::size_t>> candidates(size);
    std::vector<std::size_t> claims(size);
    for (std::size_t row = 0; row < size; ++row) {
      for (std::size_t column = 0; column < size && columns_[row] == size; ++column) {
        if (is_taken_[column] || !fits(rows[row], columns[column])) continue;
        candidates[row].push_back(column);
        ++claims[column];
      }
    }
    for (std::size_t row = 0; row < size; ++row) {
      const auto is_own = [&](std::size_t column) { return claims[column] == 1; };
      if (std::ranges::count_if(candidates[row], is_own) != 1) continue;
      columns_[row] = *std::ranges::find_if(candidates[row], is_own);
      is_taken_[columns_[row]] = true;
    }
  }

  // Gives each row that is left the column in its own place, if all of those fit.
  void add_in_order(const Names& rows, const Names& columns, bool are_numbered) {
    const std::size_t size = rows.size();
    std::vector<std::size_t> completed = columns_;
    for (std::size_t row = 0; row < size; ++row) {
      if (columns_[row] < size) continue;
      if (is_taken_[row] || !(are_numbered || one_abbreviates_other(rows[row], columns[row]))) return;
      completed[row] = row;
    }
    columns_ = std::move(completed);
  }

  // For each row; past the last column where it has none.
  const std::vector<std::size_t>& columns() const { return columns_; }

 private:
  std::vector<std::size_t> columns_;
  std::vector<bool> is_taken_;
};

Names keys_of(Names names) {
  for (std::string& name : names) name = chart_key(name);
  return names;
}

}  // namespace

std::vector<std::size_t> matching_columns(const TextFile& file, const Sheet& sheet, const Names& rows,
                                          std::vector<Message>& notes) {
  Names columns = rows;
  if (!sheet.row_names.empty())
    std::ranges::transform(sheet.column_names, columns.begin(), &OptionName::text);
  const Names row_keys = keys_of(rows);
  const Names column_keys = keys_of(columns);
  Matching matching(rows.size());
  matching.add(rows, columns, are_same);
  matching.add(row_keys, column_keys, are_same);
  matching.add_in_order(row_keys, column_keys, counts_up(columns) || counts_up(rows));
  for (const auto fits : {one_begins_other, one_abbreviates_other, one_abbreviates_other})
    matching.add(row_keys, column_keys, fits);

  constexpr std::size_t most_shown = 12;
  std::size_t guessed = 0;
  std::string guesses;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::size_t column = matching.columns()[row];
    if (column == rows.size()) {
      file.fail(sheet.row_names[row].line,
                fmt::format("no column is named {}; a match-up chart has the same names on both sides",
                            cited(rows[row])));
    }
    if (row_keys[row] == column_keys[column] || ++guessed > most_shown) continue;
    guesses += fmt::format("{}{} is {}", guessed > 1 ? ", " : "", cited(columns[column]), cited(rows[row]));
  }
  if (guessed > 0)
    notes.push_back(message("the columns are matched to the rows: {}{}", guesses,
                            guessed > most_shown ? ", and so on" : ""));
  return matching.columns();
}

}  // namespace oddsmith::api
