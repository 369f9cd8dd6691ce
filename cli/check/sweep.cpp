#include "cli/check/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

// A cell as it would be typed: 8 for 8.0, 1/2 for "50 %", parity for Parity.
std::string as_typed(const Option& option, std::string cell) {
  if (option.type == Type::flag) {
    if (const std::optional<bool> truth = read_truth(cell)) return to_text(*truth);
  } else if (option.type == Type::choice) {
    if (const auto choice = find_name(cell, option.choices)) return option.choices[*choice];
  } else if (option.type == Type::rational) {
    cell = plain_number(cell, DecimalMark::likely_comma).value_or(cell);
  } else if (option.type == Type::integer || cell.find_first_of(",+") == std::string::npos) {
    if (const auto whole = whole_measure(cell, DecimalMark::unknown)) cell = std::to_string(*whole);
  } else {
    std::replace(cell.begin() + 1, cell.end(), '+', ',');
  }
  return to_text(parse_setting(option, cell));
}

const std::string* text_given(const Given& given, const std::string& name) {
  const auto found = std::ranges::find(given, name, &Given::value_type::first);
  return found == given.end() ? nullptr : &found->second;
}

}  // namespace

Given spelt_out(const Parameters& parameters) {
  Given given;
  for (const Parameters::Entry& entry : parameters.entries())
    given.emplace_back(entry.option->name, to_text(entry.setting));
  return given;
}

Subject Sweep::subject() {
  Subject subject{.set_up_with = [this](const Subject::Rules& rules) { return set_up_with(rules); }};
  for (const Option& option : invocation_.game.options) {
    // A data file does not get to name another file, nor to say how it is read.
    if (option.is_rule && option.type == Type::text) return {.set_up_with = subject.set_up_with};
    if (option.is_rule) subject.rule_names.push_back(option.name);
  }
  return subject;
}

Given Sweep::joined_with(const Subject::Rules& from_data) {
  Given rules = invocation_.rules;
  for (const auto& [name, cell] : from_data) {
    const Option& option = *find_option(invocation_.game.options, name);
    if (std::ranges::count(axes_, &option) == 0)
      axes_.insert(std::ranges::lower_bound(axes_, &option), &option);
    const std::string text = as_typed(option, cell);
    const std::string* const typed = text_given(invocation_.rules, name);
    if (typed != nullptr && to_text(parse_setting(option, *typed)) != text) {
      throw InputError(
          fmt::format("the data have {} {}, but the command line has {}; leave it out to check each set-up",
                      option.label(), text, *typed));
    }
    rules = with(std::move(rules), name, text);
  }
  return rules;
}

Subject::Match Sweep::set_up_with(const Subject::Rules& from_data) {
  const Given all = joined_with(from_data);
  // Data often give one rule too many, as with players, villagers and wolves. It only has to agree.
  Given rules;
  Given spare;
  for (const auto& rule : all) {
    const auto is_given = [&](const std::string& other) {
      return text_given(all, other) != nullptr && text_given(spare, other) == nullptr;
    };
    const Option& option = *find_option(invocation_.game.options, rule.first);
    const bool may_follow = !from_data.empty() && option.type == Type::integer;
    (may_follow && std::ranges::any_of(option.excludes, is_given) ? spare : rules).push_back(rule);
  }
  if (!by_rules_.contains(rules)) {
    Setup setup = invocation_.game(rules, invocation_.query);
    const auto [known, is_new] = by_parameters_.try_emplace(spelt_out(setup.parameters), rows_.size());
    if (is_new) rows_.push_back({rules, std::move(setup)});
    by_rules_[rules] = known->second;
  }
  const std::size_t number = by_rules_.at(rules);
  const Setup& setup = rows_[number].setup;
  for (const auto& [name, text] : spare) {
    if (setup.parameters.has(name) &&
        setup.parameters.at(name) == parse_setting(*find_option(invocation_.game.options, name), text))
      continue;
    throw InputError(fmt::format("--{} {} contradicts the other rules", name, text));
  }
  return {number, setup.schema};
}

}  // namespace oddsmith::cli
