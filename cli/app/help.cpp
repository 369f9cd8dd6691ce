#include "cli/app/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "cli/write/text.hpp"

namespace oddsmith::cli {
namespace {

// A term, with its explanation beside it or, where there is no room, below.
void define(Console& console, const std::string& term, const std::string& explanation) {
  const std::size_t column = console.width() < 70 ? 6 : 26;
  std::string start = "  " + term;
  if (start.size() + 2 > column) console.line(std::exchange(start, ""));
  for (const std::string& line : wrap(explanation, console.width() - std::min(column, console.width()))) {
    console.line(padded(std::exchange(start, ""), column) + line);
  }
}

void heading(Console& console, std::string_view title) {
  console.line();
  console.line(title);
}

void list_options(Console& console, std::string_view title, std::span<const Option> options) {
  if (!options.empty()) heading(console, title);
  for (const Option& option : options) define(console, term_of(option), explanation_of(option));
}

std::string invoked(const Command& command) {
  return command.name.empty() ? "oddsmith" : "oddsmith " + command.name;
}

void list_examples(Console& console, const std::string& name, std::span<const std::string> examples) {
  for (const std::string& example : examples) console.line(fmt::format("  oddsmith {} {}", name, example));
}

}  // namespace

std::string term_of(const Option& option) {
  if (option.positional || option.type == Type::flag) return option.label();
  if (option.placeholder.empty()) return fmt::format("{} {}", option.label(), fmt::join(option.choices, "|"));
  return option.label() + ' ' + option.placeholder;
}

std::string explanation_of(const Option& option) {
  std::string explanation = option.help;
  if (!option.choices.empty() && !option.placeholder.empty())
    explanation += fmt::format(": {}", fmt::join(option.choices, ", "));
  if (!option.fallback.empty()) explanation += fmt::format(" (default {})", option.fallback);
  if (option.needs)
    explanation += fmt::format("; implies --{} {}", option.needs->option, option.needs->value);
  return explanation;
}

void write_overview(Console& console, std::span<const Command> commands, const Catalogue& catalogue) {
  console.paragraph("oddsmith gives the odds of games as exact fractions, or as proven bounds.");
  heading(console, "Games:");
  const auto introduce = [&](const auto& entry) {
    define(console, entry.name, entry.summary);
    define(console, "", fmt::format("oddsmith {} {}", entry.name, entry.examples.front()));
  };
  std::ranges::for_each(catalogue.games, introduce);
  std::ranges::for_each(catalogue.tools, introduce);
  heading(console, "Commands:");
  for (const Command& command : commands) {
    define(console, command.name.empty() ? "GAME" : command.name + " GAME", command.summary);
    define(console, "", invoked(command) + ' ' + command.example);
  }
  console.line();
  console.paragraph(
      "`oddsmith GAME --help` lists a game's rules, and `oddsmith --version` gives the version.");
}

void write_help(Console& console, const Command& command, const GameCommand* game) {
  std::string usage = command.usage;
  if (game != nullptr) usage.replace(0, std::string_view("GAME").size(), game->name);
  console.paragraph(fmt::format("Usage: {} {} [OPTIONS]", invoked(command), usage));
  console.line();
  if (game != nullptr) console.paragraph(game->name + ": " + game->summary);
  if (!command.name.empty()) console.paragraph(command.name + ": " + command.summary);
  if (game != nullptr) list_options(console, "Rules:", game->options);
  list_options(console, "Options:", command.options);
  heading(console, "Examples:");
  if (game != nullptr) list_examples(console, game->name, game->examples);
  if (!command.name.empty()) list_examples(console, command.name, {&command.example, 1});
}

void write_help(Console& console, const Tool& tool) {
  console.paragraph(tool.name + ": " + tool.summary);
  list_options(console, "Arguments:", tool.options);
  list_options(console, "Options:", tool_options());
  heading(console, "Examples:");
  list_examples(console, tool.name, tool.examples);
}

}  // namespace oddsmith::cli
