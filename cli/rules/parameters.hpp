#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/rules/option.hpp"

namespace oddsmith::cli {

// The settings that apply to one question, defaults included, in the order of their options.
class Parameters {
 public:
  struct Entry {
    const Option* option;
    Setting setting;
    bool given;  // typed or implied, as opposed to a default
  };

  // Applies defaults and implications. Throws InputError where the options contradict each other.
  Parameters(std::span<const Option> options, const Given& given);

  const std::vector<Entry>& entries() const { return entries_; }

  // Switches that are off and lists that are empty are absent.
  bool has(std::string_view name) const { return find(name) != nullptr; }
  bool was_given(std::string_view name) const { return has(name) && find(name)->given; }

  // These throw InputError, saying that the option is required, where it is absent.
  const Setting& at(std::string_view name) const;
  int integer(std::string_view name) const { return static_cast<int>(std::get<std::int64_t>(at(name))); }
  const Rational& rational(std::string_view name) const { return std::get<Rational>(at(name)); }
  const std::string& text(std::string_view name) const { return std::get<std::string>(at(name)); }

  // The enumerators are in the order of the option's choices.
  template <class Enum>
  Enum choice(std::string_view name) const {
    return static_cast<Enum>(position_of_choice(name));
  }

  std::vector<int> integers(std::string_view name) const;

  template <class Item>
  std::vector<Item> list(std::string_view name) const {
    return has(name) ? std::get<std::vector<Item>>(at(name)) : std::vector<Item>();
  }

  // Records what a game worked out from the other rules, such as the number of wolves.
  void set(std::string_view name, Setting setting);

 private:
  const Entry* find(std::string_view name) const;
  std::size_t position_of_choice(std::string_view name) const;

  std::span<const Option> options_;
  std::vector<Entry> entries_;
};

// "attack_dice" for --attack-dice.
std::string key_of(std::string_view name);

// `given` with the option set to this text, in place of any that it had.
Given with(Given given, const std::string& name, std::string text);

// The settings one step from an option's present one: another choice, an integer off by 1, a switch
// flipped, a list with one item changed.
std::vector<Setting> neighbours(const Option& option, const Parameters& parameters);

}  // namespace oddsmith::cli
