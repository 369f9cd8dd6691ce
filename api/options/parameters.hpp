#pragma once

#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "api/options/option_list.hpp"

namespace oddsmith::api {

// The settings that a user gave, in order, before they are checked.
using Given = std::vector<std::pair<const Option*, Setting>>;

// Null if the option was not given.
const Setting* find_setting(const Given& given, const Option* option);

// `given` with this setting, in place of any that the option had.
Given with(Given given, const Option* option, Setting setting);

// The settings that apply to one question, defaults included, in the order of their options.
class Parameters {
 public:
  struct Entry {
    const Option* option;
    Setting setting;
    bool given;  // or implied, as opposed to a default
  };

  // Applies defaults and implications. Throws InputError where the options contradict each other. The list
  // outlives the parameters.
  Parameters(const Options& options, const Given& given);

  const std::vector<Entry>& entries() const { return entries_; }

  // Switches that are off and lists that are empty are absent.
  bool has(const Option* option) const { return find(option) != nullptr; }
  bool was_given(const Option* option) const { return has(option) && find(option)->given; }

  // Throws InputError, saying that the option is required, where it is absent.
  const Setting& at(const Option* option) const;

  // Like at(), but an absent switch is off and an absent list is empty.
  template <class T>
  T operator[](Handle<T> handle) const {
    if constexpr (std::same_as<T, bool>) {
      return has(handle);
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(std::get<std::int64_t>(at(handle)));
    } else if constexpr (std::same_as<T, std::vector<int>>) {
      return integers(handle);
    } else if constexpr (requires(T list) { list.emplace_back(); }) {
      return has(handle) ? std::get<T>(at(handle)) : T();
    } else {
      return std::get<T>(at(handle));
    }
  }

  template <class Enum>
  Enum operator[](const ChoiceHandle<Enum>& handle) const {
    return handle.meaning_of(std::get<std::string>(at(handle)));
  }

  // Nothing where the option is absent.
  template <class AnyHandle>
  auto optional(const AnyHandle& handle) const {
    return has(handle) ? std::optional((*this)[handle]) : std::nullopt;
  }

  // Records what follows from the other rules, such as the number of wolves.
  void set(const Option* option, Setting setting);

 private:
  const Entry* find(const Option* option) const;
  std::vector<int> integers(const Option* option) const;

  const Options* options_;
  std::vector<Entry> entries_;
};

// The settings one step from an option's present one: another choice, an integer off by 1, a switch
// flipped, a list with one item changed.
std::vector<Setting> neighbours(const Option* option, const Parameters& parameters);

}  // namespace oddsmith::api
