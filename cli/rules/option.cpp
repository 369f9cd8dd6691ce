#include "cli/rules/option.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/rules/suggest.hpp"
#include "solver/error.hpp"
#include "solver/number/format.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::cli {
namespace {

void require_range(const Option& option, const Rational& value, std::string_view text) {
  if (value < option.least || (option.most && value > *option.most)) {
    const bool has_top = option.most && *option.most < INT64_MAX;
    const std::string range = has_top ? fmt::format("from {} to {}", option.least, *option.most)
                                      : fmt::format("{} {}", value < option.least ? "at least" : "at most",
                                                    value < option.least ? option.least : INT64_MAX);
    throw NoGameError(fmt::format("{} must be {}, not {:.40}", option.label(), range, text));
  }
}

std::int64_t read_integer(const Option& option, std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    const bool is_range = text.find("..") != std::string_view::npos;
    throw InputError(fmt::format("{} takes a whole number, not '{:.40}'{}", option.label(), text,
                                 is_range && option.is_rule ? "; for a range, use `oddsmith table`" : ""));
  }
  const Rational value = parse_rational(text).value();
  require_range(option, value, text);
  if (!option.most && value > INT32_MAX) {
    throw LimitError(fmt::format("{} {:.40} is past the limit of {}; ask about a smaller game",
                                 option.label(), text, INT32_MAX));
  }
  return parse_integer(text).value();
}

Rational read_rational(const Option& option, std::string_view text) {
  const std::optional<Rational> value = parse_rational(text);
  if (!value) {
    throw InputError(
        fmt::format("{} takes a number such as 1/3, 0.25 or 25%, not '{:.40}'", option.label(), text));
  }
  require_range(option, *value, text);
  return *value;
}

std::string read_choice(const Option& option, std::string_view text) {
  if (std::ranges::find(option.choices, text) != option.choices.end()) return std::string(text);
  throw InputError(fmt::format("{} must be one of {}, not '{:.40}'{}", option.label(),
                               fmt::join(option.choices, ", "), text, did_you_mean(text, option.choices)));
}

bool read_flag(const Option& option, std::string_view text) {
  if (text == "true" || text == "on" || text == "yes" || text == "1") return true;
  if (text == "false" || text == "off" || text == "no" || text == "0") return false;
  throw InputError(fmt::format("{} is a switch: it is on or off, not '{:.40}'", option.label(), text));
}

template <class Item>
std::vector<Item> read_list(const Option& option, std::string_view text,
                            Item (*read)(const Option&, std::string_view)) {
  std::vector<Item> items;
  if (text.empty() || text == "none") return items;
  for (const std::string& part : split(text, ',')) items.push_back(read(option, part));
  return items;
}

struct Spelling {
  std::string operator()(bool on) const { return on ? "true" : "false"; }
  std::string operator()(std::int64_t number) const { return std::to_string(number); }
  std::string operator()(const Rational& number) const { return to_string(number); }
  std::string operator()(const std::string& word) const { return word; }

  template <class Item>
  std::string operator()(const std::vector<Item>& items) const {
    std::string text;
    for (const Item& item : items) text += (text.empty() ? "" : ",") + (*this)(item);
    return items.empty() ? "none" : text;
  }
};

}  // namespace

std::string Option::label() const { return positional ? placeholder : "--" + name; }

const Option* find_option(std::span<const Option> options, std::string_view name) {
  const auto found = std::ranges::find(options, name, &Option::name);
  return found == options.end() ? nullptr : &*found;
}

Setting parse_setting(const Option& option, std::string_view text) {
  switch (option.type) {
    case Type::flag:
      return read_flag(option, text);
    case Type::integer:
      return read_integer(option, text);
    case Type::rational:
      return read_rational(option, text);
    case Type::choice:
      return read_choice(option, text);
    case Type::integers:
      return read_list(option, text, read_integer);
    case Type::rationals:
      return read_list(option, text, read_rational);
    case Type::choices:
      return read_list(option, text, read_choice);
    case Type::text:
      break;
  }
  if (text.empty()) throw InputError(fmt::format("{} cannot be empty", option.label()));
  return std::string(text);
}

std::string to_text(const Setting& setting) { return std::visit(Spelling(), setting); }

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else if (c != ' ' || !parts.back().empty()) {
      parts.back() += c;
    }
  }
  return parts;
}

}  // namespace oddsmith::cli
