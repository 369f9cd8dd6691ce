#include <fmt/format.h>

#include <algorithm>

#include "cli/matrix/sections.hpp"
#include "cli/read/words.hpp"
#include "cli/rules/suggest.hpp"
#include "cli/write/figures.hpp"
#include "cli/write/grid.hpp"
#include "cli/write/json_writer.hpp"
#include "cli/write/text.hpp"
#include "solver/error.hpp"
#include "solver/number/format.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::cli {
namespace {

// A name may hold commas, so an item ends only at a comma that follows its `=`.
std::vector<std::pair<std::string, std::string>> habit_items(std::string_view text) {
  std::vector<std::pair<std::string, std::string>> items;
  do {
    const std::string_view item = text.substr(0, text.find(',', text.find('=')));
    const std::size_t equals = item.rfind('=');
    if (equals == std::string_view::npos) {
      throw InputError(fmt::format(
          "--against takes `uniform`, or NAME=P,... such as rock=1/2,paper=50%, not {}", cited(item)));
    }
    items.emplace_back(trimmed(item.substr(0, equals)), trimmed(item.substr(equals + 1)));
    text.remove_prefix(std::min(item.size() + 1, text.size()));
  } while (!text.empty());
  return items;
}

std::size_t column_named(const std::string& name, const std::vector<std::string>& columns) {
  const auto found = std::ranges::find(columns, name);
  if (found != columns.end()) return static_cast<std::size_t>(found - columns.begin());
  const std::string hint = did_you_mean(name, columns);
  throw InputError(fmt::format("--against: the column player has no option {}{}", cited(name),
                               hint.empty() ? "; the first is " + cited(columns.front()) : printable(hint)));
}

void write_exploitation(Console& console, const matrix::Exploitation& result, const std::string& response) {
  const auto line = [&](const std::string& label, const Rational& payoff) {
    return std::vector{"  " + label, in_brief(payoff, 31),
                       as_decimal(payoff, console.wanted().digits.value_or(2))};
  };
  console.line();
  console.paragraph("expected payoff against the given column player", 2);
  const std::vector lines{line("optimal strategy", result.optimal_payoff),
                          line("best response, " + shortened(printable(response), 32), result.best_payoff)};
  for (const std::string& text : in_columns(lines, {Align::left, Align::left, Align::right}))
    console.line(text);
}

}  // namespace

std::vector<Rational> parse_habits(std::string_view text, const std::vector<std::string>& columns) {
  if (text == "uniform") return std::vector(columns.size(), ratio(1, columns.size()));
  std::vector<Rational> habits(columns.size());
  std::vector<bool> listed(columns.size());
  Rational total = 0;
  for (const auto& [name, number] : habit_items(text)) {
    const std::size_t column = column_named(name, columns);
    if (listed[column]) throw InputError(fmt::format("--against: {} is listed twice", cited(name)));
    listed[column] = true;
    const std::optional<Rational> chance = parse_rational(number);
    if (!chance || *chance < 0 || *chance > 1) {
      throw InputError(
          fmt::format("--against: {} is not a probability such as 1/3, 0.25 or 25%", cited(number)));
    }
    total += habits[column] = *chance;
  }
  if (total != 1) {
    throw InputError(fmt::format("--against: the probabilities sum to {}, not 1; write a third as 1/3",
                                 in_brief(total, 40)));
  }
  return habits;
}

Section against_section(const matrix::Rules& rules, matrix::Exploitation exploitation) {
  const std::string& response = rules.rows[exploitation.best_response];
  const Value optimal = exploitation.optimal_payoff;
  const Value best = exploitation.best_payoff;
  const auto json = [=](JsonWriter& out) {
    out.key("against").begin_object().key("optimal_payoff").number(optimal);
    out.key("best_response").string(response).key("best_payoff").number(best).end();
  };
  const auto grid = [=](Grid& out) {
    out.figure("against").name("optimal_payoff").name("").number(&optimal).end_row();
    out.figure("against").name("best_payoff").name(response).number(&best).end_row();
  };
  const auto text = [response, result = std::move(exploitation)](Console& console) {
    write_exploitation(console, result, response);
  };
  return {.json = json, .text = text, .grid = grid};
}

}  // namespace oddsmith::cli
