#include "cli/rules/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

using Settings = std::map<std::string, Setting, std::less<>>;

bool is_off(const Setting& setting) {
  return std::visit(
      []<class T>(const T& value) {
        if constexpr (std::same_as<T, bool>) return !value;
        if constexpr (requires { value.empty(); }) return value.empty();
        return false;
      },
      setting);
}

bool holds(const Condition& condition, const Settings& settings) {
  const auto found = settings.find(condition.option);
  if (found == settings.end()) return false;
  return std::ranges::count(split(to_text(found->second), ','), condition.value) > 0;
}

bool is_on(const std::string& name, const Settings& settings) {
  const auto found = settings.find(name);
  return found != settings.end() && !is_off(found->second);
}

void imply(const Option& option, std::span<const Option> options, Settings& settings) {
  if (!option.needs || holds(*option.needs, settings)) return;
  const Option& needed = *find_option(options, option.needs->option);
  const auto [at, is_new] = settings.emplace(needed.name, parse_setting(needed, option.needs->value));
  if (!is_new) {
    throw InputError(fmt::format("{} needs {} {}, but the rules have {} {}", option.label(), needed.label(),
                                 option.needs->value, needed.label(), to_text(at->second)));
  }
  imply(needed, options, settings);
}

void refuse_exclusions(const Option& option, const Settings& settings) {
  for (const std::string& other : option.excludes) {
    if (is_on(other, settings))
      throw InputError(fmt::format("give {} or --{}, not both", option.label(), other));
  }
}

bool default_applies(const Option& option, const Settings& settings) {
  if (option.fallback.empty() || (option.needs && !holds(*option.needs, settings))) return false;
  return std::ranges::none_of(option.excludes,
                              [&](const std::string& other) { return is_on(other, settings); });
}

void add_list_neighbours(const Option& option, const Parameters& parameters, std::vector<Setting>& found) {
  if (option.type == Type::choices) {
    for (const std::string& choice : option.choices) {
      auto items = parameters.list<std::string>(option.name);
      if (std::erase(items, choice) == 0) items.push_back(choice);
      found.emplace_back(std::move(items));
    }
    return;
  }
  const std::vector<int> present = parameters.integers(option.name);
  for (std::size_t i = 0; i < std::max<std::size_t>(present.size(), 1); ++i) {
    for (const int step : {-1, 1}) {
      std::vector<std::int64_t> items(present.begin(), present.end());
      items.resize(std::max<std::size_t>(items.size(), 1));
      items[i] += step;
      present.size() == 1 ? found.emplace_back(items[0]) : found.emplace_back(std::move(items));
    }
  }
}

}  // namespace

Parameters::Parameters(std::span<const Option> options, const Given& given) : options_(options) {
  Settings settings;
  for (const auto& [name, text] : given)
    settings.insert_or_assign(name, parse_setting(*find_option(options, name), text));
  for (const Option& option : options) {
    if (is_on(option.name, settings)) imply(option, options, settings);
  }
  for (const Option& option : options) {
    if (is_on(option.name, settings)) refuse_exclusions(option, settings);
  }
  for (const Option& option : options) {
    const bool is_given = settings.contains(option.name);
    if (!is_given && default_applies(option, settings))
      settings.emplace(option.name, parse_setting(option, option.fallback));
    if (is_on(option.name, settings)) entries_.push_back({&option, settings.at(option.name), is_given});
  }
}

const Parameters::Entry* Parameters::find(std::string_view name) const {
  const auto found =
      std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.option->name == name; });
  return found == entries_.end() ? nullptr : &*found;
}

const Setting& Parameters::at(std::string_view name) const {
  if (const Entry* entry = find(name)) return entry->setting;
  const Option& option = *find_option(options_, name);
  throw InputError(fmt::format("{} is required: {}", option.label(), option.help));
}

std::size_t Parameters::position_of_choice(std::string_view name) const {
  const std::vector<std::string>& choices = find_option(options_, name)->choices;
  return std::ranges::find(choices, text(name)) - choices.begin();
}

std::vector<int> Parameters::integers(std::string_view name) const {
  if (has(name) && std::holds_alternative<std::int64_t>(at(name))) return {integer(name)};
  const auto items = list<std::int64_t>(name);
  return {items.begin(), items.end()};
}

void Parameters::set(std::string_view name, Setting setting) {
  const Option* option = find_option(options_, name);
  const auto at = std::ranges::lower_bound(entries_, option, std::less(), &Entry::option);
  if (at != entries_.end() && at->option == option) {
    at->setting = std::move(setting);
  } else {
    entries_.insert(at, {option, std::move(setting), false});
  }
}

std::string key_of(std::string_view name) {
  std::string key(name);
  std::ranges::replace(key, '-', '_');
  return key;
}

Given with(Given given, const std::string& name, std::string text) {
  std::erase_if(given, [&](const auto& entry) { return entry.first == name; });
  given.emplace_back(name, std::move(text));
  return given;
}

std::vector<Setting> neighbours(const Option& option, const Parameters& parameters) {
  std::vector<Setting> found;
  if (!option.is_rule) return found;
  const bool present = parameters.has(option.name);
  if (option.type == Type::flag) {
    found.emplace_back(!present);
  } else if (option.type == Type::integer && present) {
    for (const int step : {-1, 1}) found.emplace_back(std::int64_t{parameters.integer(option.name)} + step);
  } else if (option.type == Type::choice && present) {
    for (const std::string& choice : option.choices) {
      if (choice != parameters.text(option.name)) found.emplace_back(choice);
    }
  } else if (option.type == Type::integers || option.type == Type::choices) {
    add_list_neighbours(option, parameters, found);
  }
  return found;
}

}  // namespace oddsmith::cli
