#include "api/write/titles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/ask/catalogue.hpp"
#include "api/text/typeset.hpp"

namespace oddsmith::api {
namespace {

// It only says again what another rule does, as the villagers follow from the players.
bool is_restated(const Parameters::Entry& entry, const Setup& setup) {
  const auto stands_for_it = [&](const Parameters::Entry& other) {
    return other.given && (std::ranges::count(other.option->excludes, entry.option) > 0 ||
                           std::ranges::count(entry.option->excludes, other.option) > 0);
  };
  return !entry.given && entry.option != setup.found &&
         std::ranges::any_of(setup.parameters.entries(), stands_for_it);
}

bool is_worth_naming(const Parameters::Entry& entry, const Setup& setup) {
  const Option& option = *entry.option;
  const bool is_default = option.by_default && checked_setting(option, *option.by_default) == entry.setting;
  return option.is_rule() && !is_default && !is_restated(entry, setup);
}

std::string phrase_of(const Option& option, const std::string& value) {
  const std::string& phrase =
      value == "1" && !option.phrase.of_one.empty() ? option.phrase.of_one : option.phrase.of_any;
  if (!phrase.empty()) return fmt::format(fmt::runtime(phrase), value);
  return spaced(option.key()) + (option.type == Type::flag ? "" : ' ' + value);
}

// The rules that all the rows have in common: " with 8 players and a captain".
std::string with_rules(std::span<const Setup> rows) {
  std::vector<std::string> phrases;
  for (const Parameters::Entry& entry : rows.front().parameters.entries()) {
    const auto agrees = [&](const Setup& row) {
      return row.parameters.has(entry.option) && row.parameters.at(entry.option) == entry.setting;
    };
    if (!is_worth_naming(entry, rows.front()) || !std::ranges::all_of(rows, agrees)) continue;
    const auto* words = std::get_if<std::vector<std::string>>(&entry.setting);
    for (const std::string& value : words != nullptr ? *words : std::vector{to_text(entry.setting)})
      phrases.push_back(phrase_of(*entry.option, value));
  }
  return phrases.empty() ? "" : " with " + listed(phrases);
}

std::string subject_of(const Result& result) {
  const GameEntry* game = find_game(result.game);
  return game == nullptr ? "" : game->about().subject;
}

bool is_axis(const Table& table, const Option* rule) {
  return std::ranges::count(table.axes, rule, &Table::Heading::option) > 0;
}

bool changes_by_default(const Table& table, const Option* rule) {
  const Setting* first = nullptr;
  for (const Setup& row : table.rows) {
    const auto entry = std::ranges::find(row.parameters.entries(), rule, &Parameters::Entry::option);
    if (entry == row.parameters.entries().end()) continue;
    if (entry->given || is_restated(*entry, row)) return false;
    if (first != nullptr && *first != entry->setting) return true;
    first = &entry->setting;
  }
  return false;
}

}  // namespace

std::string title_of(const Result& result, const Setup& setup) {
  const std::string subject = subject_of(result);
  return result.title.value_or(subject.empty() ? setup.title
                                               : "The odds of " + subject + with_rules({&setup, 1}));
}

std::string title_of(const Result& result, const Table& table) {
  if (result.title || table.axes.empty()) return title_of(result, table.rows.front());
  std::vector<std::string> axes;
  for (const Table::Heading& axis : table.axes) axes.push_back(spaced(axis.option->key()));
  const std::string subject = subject_of(result);
  const std::string rules = with_rules(table.rows);
  return fmt::format("How the odds of {} depend on {}{}{}{}", subject.empty() ? result.game : subject,
                     listed(axes), rules.empty() ? "" : ",", rules,
                     table.given.empty() ? "" : "; measures given " + spaced(table.given));
}

Options found_rules(const Table& table) {
  Options rules;
  for (const Setup& row : table.rows) {
    if (row.found != nullptr && std::ranges::count(rules, row.found) == 0) rules.push_back(row.found);
  }
  return rules;
}

Options unasked_rules(const Table& table) {
  Options rules = found_rules(table);
  for (const Parameters::Entry& entry : table.rows.front().parameters.entries()) {
    const bool is_new = !is_axis(table, entry.option) && std::ranges::count(rules, entry.option) == 0;
    if (is_new && entry.option->is_rule() && changes_by_default(table, entry.option))
      rules.push_back(entry.option);
  }
  return rules;
}

std::string rule_in(const Setup& row, const Option* rule) {
  return row.parameters.has(rule) ? to_text(row.parameters.at(rule)) : "-";
}

}  // namespace oddsmith::api
