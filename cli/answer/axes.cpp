#include "cli/answer/axes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/rules/suggest.hpp"
#include "solver/error.hpp"
#include "solver/number/parse.hpp"

namespace oddsmith::cli {
namespace {

void require_few_rows(double rows) {
  if (rows <= max_table_rows) return;
  throw LimitError(fmt::format(
      "a table of {:.0f} rows is past the limit of {}; split it by narrowing a range", rows, max_table_rows));
}

bool is_range(const Option& option, std::string_view text) {
  return (option.type == Type::integer || option.type == Type::integers) &&
         text.find("..") != std::string_view::npos;
}

void add_values(const Option& option, const std::string& text, Axis& axis) {
  if (!is_range(option, text)) return axis.values.push_back(text);
  const std::size_t dots = text.find("..");
  const auto first = parse_integer(text.substr(0, dots));
  const auto last = parse_integer(text.substr(dots + 2));
  if (!first || !last || *first > *last) {
    throw InputError(fmt::format("{} takes a rising range of whole numbers such as 1..20, not '{}'",
                                 option.label(), text));
  }
  require_few_rows(static_cast<double>(*last) - static_cast<double>(*first) + 1);
  for (std::int64_t step = 0; step <= *last - *first; ++step)
    axis.values.push_back(std::to_string(*first + step));
}

Axis varied(const GameCommand& game, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals + 1 == text.size()) {
    throw InputError(fmt::format("--vary takes RULE=A,B,... such as win=elimination,parity, not '{}'", text));
  }
  Axis axis{text.substr(0, equals)};
  std::ranges::replace(axis.rule, '_', '-');
  const Option* option = find_option(game.options, axis.rule);
  if (option == nullptr || !option->is_rule) {
    std::vector<std::string> rules;
    for (const Option& rule : game.options) {
      if (rule.is_rule) rules.push_back(rule.name);
    }
    throw InputError(fmt::format("--vary: the rules of {} are {}, not '{}'{}", game.name,
                                 fmt::join(rules, ", "), axis.rule, did_you_mean(axis.rule, rules)));
  }
  for (std::string value : split(text.substr(equals + 1), ',')) {
    if (option->type != Type::text) std::ranges::replace(value, '+', ',');
    add_values(*option, value, axis);
  }
  return axis;
}

// With --vary vote=uniform,constant, --catch goes to the rows of the constant vote and not to the others.
// A rule that is itself an axis cannot be dropped, or the row would belie its label: it is then no game.
Given without_idle_rules(const GameCommand& game, const std::vector<Axis>& axes, const Given& row) {
  Given rules = row;
  std::erase_if(rules, [&](const auto& rule) {
    const std::optional<Condition>& needs = find_option(game.options, rule.first)->needs;
    if (!needs) return false;
    const auto meets = [&](const std::string& text) {
      return std::ranges::count(split(text, ','), needs->value) > 0;
    };
    const auto axis = std::ranges::find(axes, needs->option, &Axis::rule);
    if (axis == axes.end() || std::ranges::none_of(axis->values, meets)) return false;
    if (meets(std::ranges::find(row, needs->option, &Given::value_type::first)->second)) return false;
    const bool is_off = parse_setting(*find_option(game.options, rule.first), rule.second) == Setting(false);
    if (is_off || std::ranges::count(axes, rule.first, &Axis::rule) == 0) return true;
    throw NoGameError(fmt::format("--{} needs --{} {}", rule.first, needs->option, needs->value));
  });
  return rules;
}

bool next_place(const std::vector<Axis>& axes, std::vector<std::size_t>& place) {
  for (std::size_t a = axes.size(); a-- > 0;) {
    if (++place[a] < axes[a].values.size()) return true;
    place[a] = 0;
  }
  return false;
}

}  // namespace

Layout lay_out_table(const GameCommand& game, const Given& given, const Query& query) {
  Layout table;
  Given fixed;
  std::vector<std::string> seen;
  double combinations = 1;
  for (const auto& [name, text] : given) {
    Axis axis = name == "vary" ? varied(game, text) : Axis{name};
    if (std::ranges::count(seen, axis.rule) > 0)
      throw InputError(fmt::format("--vary: the rule '{}' is given twice", axis.rule));
    seen.push_back(axis.rule);
    const Option& option = *find_option(game.options, axis.rule);
    if (name != "vary" && !is_range(option, text)) {
      fixed.emplace_back(name, text);
      continue;
    }
    if (name != "vary") add_values(option, text, axis);
    require_few_rows(combinations *= static_cast<double>(axis.values.size()));
    table.axes.push_back(std::move(axis));
  }

  Message objection;
  std::vector<std::size_t> place(table.axes.size());
  do {
    Given rules = fixed;
    for (std::size_t a = 0; a < place.size(); ++a)
      rules.emplace_back(table.axes[a].rule, table.axes[a].values[place[a]]);
    try {
      table.rows.push_back(game(without_idle_rules(game, table.axes, rules), query));
      table.places.push_back(place);
    } catch (const NoGameError& error) {
      objection = error.whole();
    }
  } while (next_place(table.axes, place));
  if (table.rows.empty()) throw InputError("no row of this table is a game: " + objection);
  if (const double missing = combinations - static_cast<double>(table.rows.size()); missing > 0)
    table.left_out = fmt::format("left out {:.0f} of {:.0f} rows; of the last: {}", missing, combinations,
                                 objection.worded());
  return table;
}

}  // namespace oddsmith::cli
