#include "api/options/option.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/text/suggest.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"
#include "solver/number/format.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

struct Spelling {
  std::string operator()(bool on) const { return on ? "true" : "false"; }
  std::string operator()(std::int64_t number) const { return std::to_string(number); }
  std::string operator()(const Rational& number) const { return to_string(number); }
  std::string operator()(const std::string& word) const { return word; }
  std::string operator()(const Source& source) const { return source.name(); }

  template <class Item>
  std::string operator()(const std::vector<Item>& items) const {
    std::string text;
    for (const Item& item : items) text += (text.empty() ? "" : ",") + (*this)(item);
    return items.empty() ? "none" : text;
  }
};

std::string excerpt(const Setting& setting) { return fmt::format("{:.40}", to_text(setting)); }

void require_range(const Option& option, const Rational& value, const Setting& given) {
  const bool is_low = value < option.least;
  if (!is_low && !(option.most && value > *option.most)) return;
  const bool has_top = option.most && *option.most < INT64_MAX;
  const Message range =
      has_top ? message("from {} to {}", option.least, *option.most)
              : message(is_low ? "at least {}" : "at most {}", is_low ? option.least : INT64_MAX);
  throw NoGameError(message("{} must be {}, not {}", option.mention(), range, excerpt(given)));
}

std::optional<Rational> number_in(const Setting& given) {
  if (const auto* whole = std::get_if<std::int64_t>(&given)) return Rational(*whole);
  if (const auto* fraction = std::get_if<Rational>(&given)) return *fraction;
  const auto* text = std::get_if<std::string>(&given);
  return text != nullptr ? parse_rational(*text) : std::nullopt;
}

bool is_whole(const Setting& given) {
  if (const auto* text = std::get_if<std::string>(&given)) {
    const std::size_t start = text->starts_with('-') || text->starts_with('+') ? 1 : 0;
    return text->size() > start && text->find_first_not_of("0123456789", start) == std::string::npos;
  }
  const auto* fraction = std::get_if<Rational>(&given);
  return fraction != nullptr ? denominator(*fraction) == 1 : std::holds_alternative<std::int64_t>(given);
}

std::int64_t integer_from(const Option& option, const Setting& given) {
  if (!is_whole(given)) {
    std::vector<Message> ways_out;
    if (option.is_rule() && to_text(given).find("..") != std::string::npos)
      ways_out.push_back(message("for a range, use {command=table}"));
    throw InputError(message("{} takes a whole number, not '{}'", option.mention(), excerpt(given)),
                     ways_out);
  }
  const Rational value = number_in(given).value();
  require_range(option, value, given);
  if (!option.most && value > INT32_MAX) {
    throw LimitError(message("{} is past the limit of {}", option.mention(excerpt(given)), INT32_MAX),
                     {"ask about a smaller game"});
  }
  return numerator(value).convert_to<std::int64_t>();
}

Rational rational_from(const Option& option, const Setting& given) {
  const std::optional<Rational> value = number_in(given);
  if (!value)
    throw InputError(
        message("{} takes a number such as 1/3, 0.25 or 25%, not '{}'", option.mention(), excerpt(given)));
  require_range(option, *value, given);
  return *value;
}

std::string choice_from(const Option& option, const Setting& given) {
  std::string text = to_text(given);
  if (const bool* on = std::get_if<bool>(&given); on != nullptr && option.choices.front() == "yes")
    text = *on ? "yes" : "no";
  if (std::ranges::count(option.choices, text) > 0) return text;
  for (const auto& [other_name, choice] : option.other_names) {
    if (text == other_name) return choice;
  }
  throw InputError(message("{} must be one of {}, not '{}'{}", option.mention(),
                           fmt::to_string(fmt::join(option.choices, ", ")), excerpt(given),
                           did_you_mean(text, option.choices)));
}

std::string text_from(const Option& option, const Setting& given) {
  std::string text = to_text(given);
  if (text.empty()) throw InputError(message("{} cannot be empty", option.mention()));
  return text;
}

bool flag_from(const Option& option, const Setting& given) {
  if (const bool* on = std::get_if<bool>(&given)) return *on;
  const std::string text = to_text(given);
  if (text == "true" || text == "on" || text == "yes" || text == "1") return true;
  if (text == "false" || text == "off" || text == "no" || text == "0") return false;
  throw InputError(message("{} is a switch: it is on or off, not '{}'", option.mention(), excerpt(given)));
}

Source source_from(const Option& option, const Setting& given) {
  const auto* source = std::get_if<Source>(&given);
  if (source == nullptr)
    throw InputError(message("{} takes a file's contents, not '{}'", option.mention(), excerpt(given)));
  text_from(option, given);
  return *source;
}

// A single value is a list of one.
std::vector<Setting> items_of(const Option& option, const Setting& given) {
  return std::visit(
      [&]<class T>(const T& value) -> std::vector<Setting> {
        if constexpr (std::same_as<T, std::string>) {
          if (option.type == Type::texts) return {given};
          if (value.empty() || value == "none") return {};
          const std::vector<std::string> parts = split(value, ',');
          return {parts.begin(), parts.end()};
        } else if constexpr (requires { value.begin(); }) {
          return {value.begin(), value.end()};
        } else {
          return {given};
        }
      },
      given);
}

template <class Item>
std::vector<Item> list_from(const Option& option, const Setting& given,
                            Item (*item_from)(const Option&, const Setting&)) {
  std::vector<Item> items;
  for (const Setting& item : items_of(option, given)) items.push_back(item_from(option, item));
  return items;
}

}  // namespace

bool Condition::is_met_by(const Setting& setting) const {
  return std::ranges::count(list_from(*option, setting, choice_from), choice) > 0;
}

std::string Option::key() const {
  std::string text = name;
  std::ranges::replace(text, '-', '_');
  return text;
}

const Option* find_option(const Options& options, std::string_view name) {
  const auto found = std::ranges::find_if(
      options, [&](const Option* option) { return option->name == name || option->key() == name; });
  return found == options.end() ? nullptr : *found;
}

Setting checked_setting(const Option& option, const Setting& setting) {
  switch (option.type) {
    case Type::flag:
      return flag_from(option, setting);
    case Type::integer:
      return integer_from(option, setting);
    case Type::rational:
      return rational_from(option, setting);
    case Type::choice:
      return choice_from(option, setting);
    case Type::file:
      return source_from(option, setting);
    case Type::integers:
      return list_from(option, setting, integer_from);
    case Type::rationals:
      return list_from(option, setting, rational_from);
    case Type::choices:
      return list_from(option, setting, choice_from);
    case Type::texts:
      return list_from(option, setting, text_from);
    case Type::text:
      break;
  }
  return text_from(option, setting);
}

std::string to_text(const Setting& setting) { return std::visit(Spelling(), setting); }

}  // namespace oddsmith::api
