// Options are data. The parser, the help, `parameters`, ranges, sweeps and a check's diagnosis all read it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "solver/number/rational.hpp"

namespace oddsmith::cli {

// The plural types are lists, written with commas.
enum class Type { flag, integer, rational, choice, text, integers, rationals, choices };

using Setting = std::variant<bool, std::int64_t, Rational, std::string, std::vector<std::int64_t>,
                             std::vector<Rational>, std::vector<std::string>>;

// Another option has this value or, if it is a list, holds it.
struct Condition {
  std::string option;
  std::string value;
};

struct Option {
  std::string name;  // as typed, without the dashes
  Type type = Type::flag;
  std::string placeholder{};  // in the help: N, FILE
  std::string help{};
  std::string fallback{};  // the default, as it would be typed
  std::vector<std::string> choices{};
  std::int64_t least = -INT32_MAX;      // of a number; below it is no game
  std::optional<std::int64_t> most{};   // above it is no game; with none, past 2^31 - 1 is past a limit
  std::optional<Condition> needs{};     // applies only then; giving it implies the condition
  std::vector<std::string> excludes{};  // with one of these given, it is an error and has no default
  bool positional = false;
  bool repeats = false;
  bool is_rule = true;  // false if it only changes what is shown: no axis, neighbour or entry in `parameters`
  bool adds_to_answer = false;  // so it is an error where no whole answer is shown

  // "--players", or the placeholder if positional.
  std::string label() const;
};

// Options as they were typed, in order: each name without dashes, and its text ("true" for a flag).
using Given = std::vector<std::pair<std::string, std::string>>;

const Option* find_option(std::span<const Option> options, std::string_view name);

// Throws InputError for text of the wrong form, and NoGameError for a number out of the option's range.
Setting parse_setting(const Option& option, std::string_view text);

// The text that parse_setting() reads back.
std::string to_text(const Setting& setting);

std::vector<std::string> split(std::string_view text, char separator);

}  // namespace oddsmith::cli
