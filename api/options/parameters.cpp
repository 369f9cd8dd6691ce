#include "api/options/parameters.hpp"

#include <algorithm>
#include <map>

#include "solver/error.hpp"

namespace oddsmith::api {
namespace {

using Checked = std::map<const Option*, Setting>;

bool is_on(const Option* option, const Checked& settings) {
  const auto found = settings.find(option);
  const auto is_off = []<class T>(const T& value) {
    if constexpr (std::same_as<T, bool>) return !value;
    if constexpr (requires { value.empty(); }) return value.empty();
    return false;
  };
  return found != settings.end() && !std::visit(is_off, found->second);
}

bool holds(const Condition& condition, const Checked& settings) {
  const auto found = settings.find(condition.option);
  return found != settings.end() && condition.is_met_by(found->second);
}

void add_checked(const Option* option, const Setting& given, Checked& settings) {
  Setting setting = checked_setting(*option, given);
  if (option->type == Type::texts && settings.contains(option)) {
    auto& texts = std::get<std::vector<std::string>>(settings.at(option));
    std::ranges::copy(std::get<std::vector<std::string>>(setting), std::back_inserter(texts));
  } else {
    settings.insert_or_assign(option, std::move(setting));
  }
}

void imply(const Option& option, Checked& settings) {
  if (!option.needs || holds(*option.needs, settings)) return;
  const auto& [needed, choice, joins_list] = *option.needs;
  const bool holds_by_default = needed->by_default && option.needs->is_met_by(*needed->by_default);
  const auto [at, is_new] =
      settings.emplace(needed, checked_setting(*needed, holds_by_default ? *needed->by_default : choice));
  if (!is_new && joins_list) {
    std::get<std::vector<std::string>>(at->second).push_back(choice);
  } else if (!is_new) {
    throw InputError(message("{} needs {}, but the rules have {}", option.mention(), needed->mention(choice),
                             needed->mention(to_text(at->second))));
  }
  imply(*needed, settings);
}

void refuse_exclusions(const Option& option, const Checked& settings) {
  for (const Option* other : option.excludes) {
    if (is_on(other, settings))
      throw InputError(message("give {} or {}, not both", option.mention(), other->mention()));
  }
}

bool default_applies(const Option& option, const Checked& settings) {
  if (!option.by_default || (option.needs && !holds(*option.needs, settings))) return false;
  return std::ranges::none_of(option.excludes, [&](const Option* other) { return is_on(other, settings); });
}

void add_list_neighbours(const Option* option, const Parameters& parameters, std::vector<Setting>& found) {
  if (option->type == Type::choices) {
    for (const std::string& choice : option->choices) {
      auto items = parameters[Handle<std::vector<std::string>>{option}];
      if (std::erase(items, choice) == 0) items.push_back(choice);
      found.emplace_back(std::move(items));
    }
    return;
  }
  const std::vector<int> present = parameters[Handle<std::vector<int>>{option}];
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

const Setting* find_setting(const Given& given, const Option* option) {
  const auto found = std::ranges::find(given, option, &Given::value_type::first);
  return found == given.end() ? nullptr : &found->second;
}

Given with(Given given, const Option* option, Setting setting) {
  std::erase_if(given, [&](const auto& entry) { return entry.first == option; });
  given.emplace_back(option, std::move(setting));
  return given;
}

Parameters::Parameters(const Options& options, const Given& given) : options_(&options) {
  Checked settings;
  for (const auto& [option, setting] : given) add_checked(option, setting, settings);
  for (const Option* option : options) {
    if (is_on(option, settings)) imply(*option, settings);
  }
  for (const Option* option : options) {
    if (is_on(option, settings)) refuse_exclusions(*option, settings);
  }
  for (const Option* option : options) {
    const bool is_given = settings.contains(option);
    if (!is_given && default_applies(*option, settings)) add_checked(option, *option->by_default, settings);
    if (is_on(option, settings)) entries_.push_back({option, settings.at(option), is_given});
  }
}

const Parameters::Entry* Parameters::find(const Option* option) const {
  const auto found = std::ranges::find(entries_, option, &Entry::option);
  return found == entries_.end() ? nullptr : &*found;
}

const Setting& Parameters::at(const Option* option) const {
  if (const Entry* entry = find(option)) return entry->setting;
  throw InputError(message("{} is required: {}", option->mention(), option->help));
}

// A game may set a list of one to that number alone, which is how JSON then shows it.
std::vector<int> Parameters::integers(const Option* option) const {
  if (!has(option)) return {};
  if (const auto* one = std::get_if<std::int64_t>(&at(option))) return {static_cast<int>(*one)};
  const auto& items = std::get<std::vector<std::int64_t>>(at(option));
  return {items.begin(), items.end()};
}

void Parameters::set(const Option* option, Setting setting) {
  const auto place = [&](const Option* of) { return std::ranges::find(*options_, of); };
  const auto at = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return place(entry.option) >= place(option); });
  if (at != entries_.end() && at->option == option) {
    at->setting = std::move(setting);
  } else {
    entries_.insert(at, {option, std::move(setting), false});
  }
}

std::vector<Setting> neighbours(const Option* option, const Parameters& parameters) {
  std::vector<Setting> found;
  if (!option->is_rule()) return found;
  const bool present = parameters.has(option);
  if (option->type == Type::flag) {
    found.emplace_back(!present);
  } else if (option->type == Type::integer && present) {
    for (const int step : {-1, 1}) found.emplace_back(std::get<std::int64_t>(parameters.at(option)) + step);
  } else if (option->type == Type::choice && present) {
    for (const std::string& choice : option->choices) {
      if (choice != std::get<std::string>(parameters.at(option))) found.emplace_back(choice);
    }
  } else if (option->type == Type::integers || option->type == Type::choices) {
    add_list_neighbours(option, parameters, found);
  }
  return found;
}

}  // namespace oddsmith::api
