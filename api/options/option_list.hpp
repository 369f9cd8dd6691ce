// A class declares its options as members, and reads their settings through those:
//
//   const Handle<int> players_ = integer({.name = "players", .least = 2});
//   ...
//   parameters[players_]
//
// Options that several lists share are a class of their own, which is given the list to add them to.
#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "api/options/option.hpp"

namespace oddsmith::api {

// An option whose setting is read as a T.
template <class T>
struct Handle {
  const Option* option;

  operator const Option*() const { return option; }
  const Option* operator->() const { return option; }
};

template <class Enum>
struct ChoiceHandle {
  const Option* option;
  std::vector<Enum> meanings;  // of its choices

  operator const Option*() const { return option; }
  Condition is(Enum meaning) const {
    return {option, option->choices.at(std::ranges::find(meanings, meaning) - meanings.begin())};
  }
  Enum meaning_of(const std::string& choice) const {
    return meanings.at(std::ranges::find(option->choices, choice) - option->choices.begin());
  }
};

class OptionList {
 public:
  using Words = std::vector<std::string>;

  OptionList() = default;
  OptionList(const OptionList&) = delete;
  OptionList& operator=(const OptionList&) = delete;

  // In the order of their declarations.
  const Options& options() const { return options_; }

  Handle<bool> flag(Option option) { return {add(Type::flag, std::move(option))}; }
  Handle<int> integer(Option option) { return {add(Type::integer, std::move(option))}; }
  Handle<Rational> rational(Option option) { return {add(Type::rational, std::move(option))}; }
  Handle<std::string> text(Option option) { return {add(Type::text, std::move(option))}; }
  Handle<Source> file(Option option) { return {add(Type::file, std::move(option))}; }
  Handle<std::vector<int>> integers(Option option) { return {add(Type::integers, std::move(option))}; }
  Handle<std::vector<Rational>> rationals(Option option) { return {add(Type::rationals, std::move(option))}; }
  Handle<std::string> choice(Option option) { return {add(Type::choice, std::move(option))}; }
  Handle<Words> choices(Option option) { return {add(Type::choices, std::move(option))}; }
  Handle<Words> texts(Option option) { return {add(Type::texts, std::move(option))}; }

  // An integer that may pass 2^31, as a number of trials may.
  Handle<std::uint64_t> count(Option option) {
    option.most = option.most.value_or(INT64_MAX);
    return {add(Type::integer, std::move(option))};
  }

  template <class Enum>
  ChoiceHandle<Enum> choice(Option option, std::initializer_list<std::pair<const char*, Enum>> choices) {
    std::vector<Enum> meanings;
    for (const auto& [word, meaning] : choices) {
      option.choices.emplace_back(word);
      meanings.push_back(meaning);
    }
    return {add(Type::choice, std::move(option)), std::move(meanings)};
  }

  // With one of `others` given, `option` is an error and has no default.
  void exclude(const Option* option, const Options& others) {
    owned_.at(std::ranges::find(options_, option) - options_.begin()).excludes = others;
  }

 protected:
  ~OptionList() = default;

 private:
  const Option* add(Type type, Option option) {
    option.type = type;
    return options_.emplace_back(&owned_.emplace_back(std::move(option)));
  }

  std::deque<Option> owned_;
  Options options_;
};

}  // namespace oddsmith::api
