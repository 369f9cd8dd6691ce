#include "api/ask/sweep.hpp"

#include <algorithm>

#include "api/ask/catalogue.hpp"
#include "api/read/results/figure.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

// What a cell means as a rule: 8 for 8.0, 1/2 for "50 %", parity for Parity.
Setting setting_in(const Option& option, std::string cell) {
  if (option.type == Type::flag) {
    if (const std::optional<bool> truth = read_truth(cell)) return *truth;
  } else if (option.type == Type::choice) {
    if (const auto choice = find_name(cell, option.choices)) return option.choices[*choice];
  } else if (option.type == Type::rational) {
    cell = plain_number(cell, DecimalMark::likely_comma).value_or(cell);
  } else if (option.type == Type::integer || cell.find_first_of(",+") == std::string::npos) {
    if (const auto whole = whole_measure(cell, DecimalMark::unknown)) return checked_setting(option, *whole);
  } else {
    std::replace(cell.begin() + 1, cell.end(), '+', ',');
  }
  return checked_setting(option, cell);
}

// Equal for two spellings of the same rules.
Given spelt_out(const Parameters& parameters) {
  Given given;
  for (const Parameters::Entry& entry : parameters.entries()) given.emplace_back(entry.option, entry.setting);
  return given;
}

}  // namespace

Subject Sweep::subject() {
  const CommandOptions& command = command_options();
  Subject subject{
      .vocabulary = {.sides = job_.game.about().sides, .renaming = Renaming(job_.command[command.map])},
      .set_up_with = [this](const Subject::Rules& rules) { return set_up_with(rules); },
      .trials = job_.command.optional(command.trials),
      .shape = job_.command.optional(command.data_shape)};
  // A data file does not get to name another file, nor to say how it is read.
  if (std::ranges::count(job_.game.options(), Type::file, &Option::type) > 0) return subject;
  subject.vocabulary.is_another_game = [this](std::string_view name) {
    const GameEntry* const game = find_game(ascii_lower(name));
    return game != nullptr && game->name() != job_.game.name();
  };
  for (const Option* option : job_.game.options()) {
    if (option->is_rule()) subject.vocabulary.rules.push_back(option->name);
  }
  return subject;
}

Options Sweep::axes_among(const std::vector<std::string>& rules) const {
  Options axes = job_.game.options();
  std::erase_if(axes, [&](const Option* option) {
    return !given_.contains(option) || std::ranges::count(rules, option->name) == 0;
  });
  return axes;
}

Given Sweep::joined_with(const Subject::Rules& from_data) {
  const Options& options = job_.game.options();
  Given rules = job_.rules;
  for (const auto& [name, cell] : from_data) {
    const Option* option = find_option(options, name);
    // A column of Risk's territories may well hold their names, and no rules.
    if (option->type == Type::texts && cell.find('=') == std::string::npos) continue;
    Setting setting = setting_in(*option, cell);
    given_.insert(option);
    const Setting* const asked = find_setting(job_.rules, option);
    if (asked != nullptr && checked_setting(*option, *asked) != setting) {
      throw InputError(message("the data have {}, but {} was asked for", option->mention(to_text(setting)),
                               to_text(*asked)),
                       {"ask for none, to check each set-up",
                        "leave the column out with " + advice({"map", option->name + '='})});
    }
    rules = with(std::move(rules), option, std::move(setting));
  }
  return rules;
}

Subject::Match Sweep::set_up_with(const Subject::Rules& from_data) {
  const Given all = joined_with(from_data);
  // Data often give one rule too many, as with players, villagers and wolves. It only has to agree.
  Given rules;
  Given spare;
  for (const auto& rule : all) {
    const auto is_given = [&](const Option* other) {
      return find_setting(all, other) != nullptr && find_setting(spare, other) == nullptr;
    };
    const bool may_follow = !from_data.empty() && rule.first->type == Type::integer;
    (may_follow && std::ranges::any_of(rule.first->excludes, is_given) ? spare : rules).push_back(rule);
  }
  if (!by_rules_.contains(rules)) {
    Setup setup = set_up(job_.game, rules, job_.query);
    const auto [known, is_new] = by_parameters_.try_emplace(spelt_out(setup.parameters), rows_.size());
    if (is_new) rows_.push_back({rules, std::move(setup)});
    by_rules_[rules] = known->second;
  }
  const std::size_t number = by_rules_.at(rules);
  const Setup& setup = rows_[number].setup;
  for (const auto& [option, setting] : spare) {
    if (setup.parameters.has(option) && setup.parameters.at(option) == checked_setting(*option, setting))
      continue;
    throw InputError(message("{} contradicts the other rules", option->mention(to_text(setting))));
  }
  return {number, setup.schema, setup.title};
}

}  // namespace oddsmith::api
