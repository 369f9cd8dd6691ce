#include "api/options/habits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/text/suggest.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

// A name may hold commas, so an item ends only at a comma that follows its `=`.
std::vector<std::pair<std::string, std::string>> habit_items(std::string_view text) {
  std::vector<std::pair<std::string, std::string>> items;
  do {
    const std::string_view item = text.substr(0, text.find(',', text.find('=')));
    const std::size_t equals = item.rfind('=');
    if (equals == std::string_view::npos) {
      throw InputError(message("{against} takes `uniform`, or NAME=P,... such as rock=1/2,paper=50%, not {}",
                               cited(item)));
    }
    items.emplace_back(trimmed(item.substr(0, equals)), trimmed(item.substr(equals + 1)));
    text.remove_prefix(std::min(item.size() + 1, text.size()));
  } while (!text.empty());
  return items;
}

std::size_t column_named(const std::string& name, const std::vector<std::string>& columns) {
  auto found = std::ranges::find(columns, name);
  if (found == columns.end() && std::ranges::count(columns, name_key(name), name_key) == 1)
    found = std::ranges::find(columns, name_key(name), name_key);
  if (found != columns.end()) return static_cast<std::size_t>(found - columns.begin());
  const std::string hint = did_you_mean(name, columns);
  throw InputError(message("{against}: the column player has no option {}{}", cited(name),
                           hint.empty() ? "; the first is " + cited(columns.front()) : hint));
}

}  // namespace

std::vector<Rational> parse_habits(std::string_view text, const std::vector<std::string>& columns) {
  if (text == "uniform") return std::vector(columns.size(), ratio(1, columns.size()));
  std::vector<Rational> habits(columns.size());
  std::vector<bool> listed(columns.size());
  Rational total = 0;
  bool has_percentage = false;
  for (const auto& [name, number] : habit_items(text)) {
    const std::size_t column = column_named(name, columns);
    if (listed[column]) throw InputError(message("{against}: {} is listed twice", cited(name)));
    listed[column] = true;
    const std::optional<Rational> chance = parse_rational(number);
    if (!chance || *chance < 0) {
      throw InputError(
          message("{against}: {} is not a probability or a count, such as 1/3, 25% or 40", cited(number)));
    }
    total += habits[column] = *chance;
    has_percentage = has_percentage || number.ends_with('%');
  }
  if (total == 0) throw InputError(message("{against}: every share is 0; give some option more"));
  if (total != 1 && (has_percentage || std::ranges::max(habits) < 1)) {
    throw InputError(
        message("{against}: the shares sum to {}%, not 100%", fmt::format("{:.12g}", to_double(100 * total))),
        {"list every option that is played", "give counts, as in rock=33,paper=33"});
  }
  for (Rational& habit : habits) habit /= total;
  return habits;
}

}  // namespace oddsmith::api
