#include "api/options/territory_rules.hpp"

#include <algorithm>

#include "api/text/suggest.hpp"
#include "api/text/typeset.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

const Option& territory_rule_named(const std::string& name, const Options& of_battle) {
  static const Option leave{.name = "leave", .least = 1, .type = Type::integer};
  const std::vector<std::string> names{"defend-dice", "defend-sides", "defend-bonus", "ties", "leave"};
  const Option* option = name == leave.name ? &leave : find_option(of_battle, name);
  if (option != nullptr && std::ranges::count(names, option->name) > 0) return *option;
  throw InputError(
      message("a territory's rules are {}, not '{}'{}", listed(names), name, did_you_mean(name, names)));
}

void give_territory(risk::Territory& territory, const std::string& rule, const Setting& setting) {
  if (const auto* bonus = std::get_if<std::vector<std::int64_t>>(&setting)) {
    territory.defend_bonus.emplace(bonus->begin(), bonus->end());
  } else if (const auto* winner = std::get_if<std::string>(&setting)) {
    territory.ties = *winner == "attacker" ? risk::Ties::attacker : risk::Ties::defender;
  } else {
    const auto number = static_cast<int>(std::get<std::int64_t>(setting));
    if (rule == "defend-dice") territory.defend_dice = number;
    if (rule == "defend-sides") territory.defend_sides = number;
    if (rule == "leave") territory.leave = number;
  }
}

// Within a territory's rule, an option's name is no setting of its own.
Message in_plain_words(const Error& error) {
  return error.whole().worded([](const Mention& mention) {
    return mention.name + (mention.value.empty() ? "" : '=' + mention.value);
  });
}

}  // namespace

std::vector<std::string> TerritoryRules::each_in(const std::string& text) {
  std::vector<std::string> rules;
  if (text == "none") return rules;
  for (const std::string& part : split(text, ',')) {
    if (rules.empty() || part.find(':') != std::string::npos) {
      rules.push_back(part);
    } else {
      rules.back() += ',' + part;
    }
  }
  return rules;
}

void TerritoryRules::add(const Mention& given, const std::string& rule) {
  try {
    add(rule);
  } catch (const NoGameError& error) {
    throw NoGameError(message("{}: {}", given, in_plain_words(error)));
  } catch (const Error& error) {
    throw InputError(message("{}: {}", given, in_plain_words(error)));
  }
}

void TerritoryRules::add(const std::string& rule) {
  const std::size_t colon = rule.find(':');
  const std::size_t equals = rule.find('=', colon);
  const auto number = parse_integer(rule.substr(0, colon));
  if (!number || equals == std::string::npos || equals + 1 == rule.size())
    throw InputError("write K:RULE=VALUE, as in 2:defend-dice=3");
  if (*number < 1 || std::cmp_greater(*number, chain_)) {
    throw NoGameError(
        message("the chain has no territory {}; they count from 1, and it has {}", *number, chain_));
  }
  const auto territory = static_cast<std::size_t>(*number - 1);
  const Option& option = territory_rule_named(rule.substr(colon + 1, equals - colon - 1), of_battle_);
  const Setting setting = checked_setting(option, rule.substr(equals + 1));
  const Setting& before = settings_.try_emplace({territory, option.name}, setting).first->second;
  if (before != setting)
    throw InputError(message("that territory already has {}={}", option.name, to_text(before)));
  territories_.resize(std::max(territories_.size(), territory + 1));
  give_territory(territories_[territory], option.name, setting);
}

}  // namespace oddsmith::api
