#include "cli/completion.hpp"

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/exact.hpp"
#include "cli/serve.hpp"

namespace oddsmith::cli {
namespace {

std::vector<std::string> next_words(std::span<const std::string> before, bool wants_option,
                                    const Options& options) {
  const Option* pending =
      before.back().starts_with("--") ? find_option(options, before.back().substr(2)) : nullptr;
  if (pending != nullptr && pending->type != api::Type::flag) return pending->choices;
  const auto positional = std::ranges::find_if(options, &Option::positional);
  if (!wants_option && positional != options.end()) return (*positional)->choices;
  std::vector<std::string> labels{"--help"};
  for (const Option* option : options) {
    if (!option->positional) labels.push_back(label_of(*option));
  }
  return labels;
}

}  // namespace

std::vector<std::string> completions(std::span<const std::string> words) {
  if (words.empty()) return {};
  const std::span before = words.first(words.size() - 1);
  const ShellCommand* named = before.empty() ? nullptr : find_command(before.front());
  const std::size_t subject = named == nullptr ? 0 : 1;

  std::vector<std::string> found;
  const auto consider = [&](const api::Entry& entry, Options general) {
    if (before.size() == subject) found.push_back(entry.name());
    if (before.size() == subject || !entry.answers_to(before[subject])) return;
    general.insert(general.end(), entry.options().begin(), entry.options().end());
    found = next_words(before, words.back().starts_with('-'), general);
  };
  for (const auto& game : api::catalogue().games)
    consider(*game, (subject == 0 ? shell_commands().front() : *named).options);
  if (subject == 0) {
    for (const auto& tool : api::catalogue().tools) consider(*tool, tool_options());
    consider(exact_entry(), exact_options());
    consider(serve_entry(), {});
  }
  if (before.empty()) {
    for (const ShellCommand& command : std::span(shell_commands()).subspan(1)) found.push_back(command.name);
  }
  std::erase_if(found, [&](const std::string& word) { return !word.starts_with(words.back()); });
  return found;
}

}  // namespace oddsmith::cli
