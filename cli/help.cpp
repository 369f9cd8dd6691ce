#include "cli/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "api/text/typeset.hpp"
#include "cli/exact.hpp"
#include "cli/serve.hpp"

namespace oddsmith::cli {
namespace {

// A term, with its explanation beside it or, where there is no room, below.
void define(api::Printer& printer, const std::string& term, const std::string& explanation) {
  const std::size_t column = printer.width() < 70 ? 6 : 26;
  std::string start = "  " + term;
  if (start.size() + 2 > column) printer.line(std::exchange(start, ""));
  for (const std::string& line :
       api::wrap(explanation, printer.width() - std::min(column, printer.width()))) {
    printer.line(api::padded(std::exchange(start, ""), column) + line);
  }
}

void heading(api::Printer& printer, std::string_view title) {
  printer.line();
  printer.line(title);
}

void list_options(api::Printer& printer, std::string_view title, const Options& options) {
  if (!options.empty()) heading(printer, title);
  for (const Option* option : options) define(printer, term_of(*option), explanation_of(*option));
}

std::string invoked(const ShellCommand& command) {
  return command.name.empty() ? "oddsmith" : "oddsmith " + command.name;
}

void list_examples(api::Printer& printer, const api::Entry& entry) {
  for (const std::string& example : examples_of(entry)) printer.line("  " + example);
  if (entry.about().example.starts_with("data/"))
    printer.line("  (data/ is in the source, and in an installation's share/doc/oddsmith)");
}

}  // namespace

std::vector<std::string> examples_of(const api::Entry& entry) {
  std::vector<std::string> examples = entry.about().more_examples;
  examples.insert(examples.begin(), entry.about().example);
  for (std::string& example : examples) example.insert(0, "oddsmith " + entry.name() + ' ');
  return examples;
}

std::vector<const api::Entry*> all_entries() {
  std::vector<const api::Entry*> entries;
  for (const auto& game : api::catalogue().games) entries.push_back(game.get());
  for (const auto& tool : api::catalogue().tools) entries.push_back(tool.get());
  return entries;
}

std::string term_of(const Option& option) {
  if (option.positional || option.type == api::Type::flag) return label_of(option);
  if (option.placeholder.empty())
    return fmt::format("{} {}", label_of(option), fmt::join(option.choices, "|"));
  return label_of(option) + ' ' + option.placeholder;
}

std::string explanation_of(const Option& option) {
  std::string explanation = option.help.worded([](const Mention& mention) { return as_flag(mention); });
  if (option.type == api::Type::file) explanation += "; - is standard input";
  if (!option.choices.empty() && !option.placeholder.empty())
    explanation += fmt::format(": {}", fmt::join(option.choices, ", "));
  if (option.by_default) explanation += fmt::format(" (default {})", api::to_text(*option.by_default));
  if (option.needs)
    explanation += fmt::format("; implies --{} {}", option.needs->option->name, option.needs->choice);
  return explanation;
}

void write_overview(api::Printer& printer) {
  printer.paragraph("oddsmith gives the odds of games as exact fractions, or as proven bounds.");
  heading(printer, "Games:");
  for (const api::Entry* entry : all_entries()) {
    define(printer, entry->name(), entry->about().summary);
    define(printer, "", examples_of(*entry).front());
  }
  heading(printer, "Commands:");
  for (const ShellCommand& command : shell_commands()) {
    define(printer, command.name.empty() ? "GAME" : command.name + " GAME", command.summary);
    define(printer, "", invoked(command) + ' ' + command.example);
  }
  for (const api::Entry* entry : {static_cast<const api::Entry*>(&exact_entry()), &serve_entry()}) {
    define(printer, entry->name(), entry->about().summary);
    define(printer, "", examples_of(*entry).front());
  }
  printer.line();
  printer.paragraph(
      "`oddsmith GAME --help` lists a game's rules, and `oddsmith --version` gives the version.");
}

void write_help(api::Printer& printer, const ShellCommand& command, const api::GameEntry* game) {
  std::string usage = command.usage;
  if (game != nullptr) usage.replace(0, std::string_view("GAME").size(), game->name());
  printer.paragraph(fmt::format("Usage: {} {} [OPTIONS]", invoked(command), usage));
  printer.line();
  if (game != nullptr) printer.paragraph(game->name() + ": " + game->about().summary);
  if (!command.name.empty()) printer.paragraph(command.name + ": " + command.summary);
  if (game != nullptr) list_options(printer, "Rules:", game->options());
  list_options(printer, "Options:", command.options);
  heading(printer, "Examples:");
  if (game != nullptr) list_examples(printer, *game);
  if (!command.name.empty()) printer.line("  " + invoked(command) + ' ' + command.example);
}

void write_help(api::Printer& printer, const api::Entry& tool, const Options& general) {
  printer.paragraph(tool.name() + ": " + tool.about().summary);
  list_options(printer, "Arguments:", tool.options());
  list_options(printer, "Options:", general);
  heading(printer, "Examples:");
  list_examples(printer, tool);
}

}  // namespace oddsmith::cli
