#include "api/ask/typed_request.hpp"

#include <algorithm>

#include "api/ask/catalogue.hpp"
#include "api/text/words.hpp"
#include "solver/error.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::api {
namespace {

using Opener = std::function<Source(const std::string&)>;

bool is_range(const Option* option, std::string_view text) {
  return option != nullptr && (option->type == Type::integer || option->type == Type::integers) &&
         text.find("..") != std::string_view::npos;
}

Setting typed_setting(const Option* option, const std::string& text, const Opener& open) {
  return option != nullptr && option->type == Type::file ? Setting(open(text)) : text;
}

std::vector<Setting> typed_range(const Option& option, const std::string& text) {
  const std::size_t dots = text.find("..");
  const auto first = parse_integer(text.substr(0, dots));
  const auto last = parse_integer(text.substr(dots + 2));
  if (!first || !last || *first > *last)
    throw InputError(
        message("{} takes a rising range of whole numbers such as 1..20, not '{}'", option.mention(), text));
  return range(*first, *last);
}

Axis typed_axis(const Options& rules, const std::string& text, const Opener& open) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals + 1 == text.size())
    throw InputError(message("{vary} takes RULE=A,B,... such as win=elimination,parity, not '{}'", text));
  Axis axis{text.substr(0, equals)};
  const Option* option = find_option(rules, axis.rule);
  for (std::string value : split(text.substr(equals + 1), ',')) {
    if (option != nullptr && option->type != Type::text && option->type != Type::file)
      std::ranges::replace(value, '+', ',');
    if (is_range(option, value)) {
      std::ranges::move(typed_range(*option, value), std::back_inserter(axis.values));
    } else {
      axis.values.push_back(typed_setting(option, value, open));
    }
  }
  return axis;
}

}  // namespace

const Option& vary_option() {
  static const Option vary{.name = "vary",
                           .placeholder = "RULE=A,B",
                           .help = "one more axis, of any rule; inside a value, + stands for a comma",
                           .purpose = Purpose::method,
                           .type = Type::texts};
  return vary;
}

Request typed_request(const std::string& game, Command command, const Typed& typed, const Opener& open) {
  Request request{.game = game, .command = command};
  const GameEntry* entry = find_game(game);
  const Options rules = entry != nullptr ? entry->options() : Options();
  for (const auto& [name, text] : typed) {
    const Option* rule = find_option(rules, name);
    if (command == Command::table && name == vary_option().name) {
      request.axes.push_back(typed_axis(rules, text, open));
    } else if (command == Command::table && is_range(rule, text)) {
      request.axes.push_back({name, typed_range(*rule, text)});
    } else {
      const Option* option = rule != nullptr ? rule : find_option(entry_of(command).options, name);
      request.settings.emplace_back(name, typed_setting(option, text, open));
    }
  }
  return request;
}

}  // namespace oddsmith::api
