// Options are data. Every front end's parser and help, `parameters`, tables, sweeps and a check's diagnosis
// read the same list.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "api/read/source.hpp"
#include "solver/message.hpp"
#include "solver/number/rational.hpp"

namespace oddsmith::api {

// The plural types are lists. They are typed with commas, but `texts` by repeating the option.
enum class Type : std::uint8_t {
  flag,
  integer,
  rational,
  choice,
  text,
  file,
  integers,
  rationals,
  choices,
  texts
};

// An option's value. A string may stand for any other type but a Source, and is read as if it had been typed.
using Setting = std::variant<bool, std::int64_t, Rational, std::string, Source, std::vector<std::int64_t>,
                             std::vector<Rational>, std::vector<std::string>>;

enum class Purpose : std::uint8_t {
  rule,      // of the game: it stands in `parameters`, and a table or a check may vary it
  method,    // changes how the work is done or shown, and not the game
  addition,  // adds to an answer, and so needs one that is shown whole
  document,  // replaces an answer's text
};

struct Option;

// Another option has this choice or, if it is a list, holds it.
struct Condition {
  const Option* option;
  std::string choice;
  bool joins_list = false;  // a list that lacks the choice gets it, and is no contradiction

  bool is_met_by(const Setting& setting) const;
};

// How a title speaks of a rule, with {} for its setting: "{} wolves", and "1 wolf".
struct Phrase {
  std::string of_any;
  std::string of_one{};
};

struct Option {
  std::string name;           // such as "attack-dice"
  std::string placeholder{};  // in the help: N, FILE
  Message help{};
  std::optional<Setting> by_default{};
  std::vector<std::string> choices{};
  std::vector<std::pair<std::string, std::string>> other_names{};  // each with the choice that it stands for
  std::int64_t least = -INT32_MAX;                                 // of a number; below it is no game
  std::optional<std::int64_t> most{};  // above it is no game; with none, past 2^31 - 1 is past a limit
  std::optional<Condition> needs{};    // applies only then; giving it implies the condition
  bool positional = false;             // in a shell, it has no name
  Purpose purpose = Purpose::rule;
  Phrase phrase{};  // by default, its name and its setting

  // An OptionList fills these in.
  Type type = Type::flag;
  std::vector<const Option*> excludes{};  // with one of these given, it is an error and has no default

  bool is_rule() const { return purpose == Purpose::rule; }
  Mention mention(std::string value = "") const { return {name, std::move(value)}; }
  // "attack_dice": its name in JSON, CSV and Python.
  std::string key() const;
};

using Options = std::vector<const Option*>;

// By its name or its key. Null if there is none.
const Option* find_option(const Options& options, std::string_view name);

// The setting in the option's own type. Throws InputError for one of the wrong form, and NoGameError for a
// number out of the option's range.
Setting checked_setting(const Option& option, const Setting& setting);

// As it would be typed.
std::string to_text(const Setting& setting);

}  // namespace oddsmith::api
