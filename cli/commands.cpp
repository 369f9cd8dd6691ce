#include "cli/commands.hpp"

#include <algorithm>

#include "api/ask/typed_request.hpp"

namespace oddsmith::cli {
namespace {

ShellCommand in_a_shell(api::Command command, std::string usage, std::string example) {
  const api::CommandEntry& entry = api::entry_of(command);
  Options options = entry.options;
  if (command == api::Command::table) options.insert(options.begin(), &api::vary_option());
  std::ranges::copy(shell_options().options(), std::back_inserter(options));
  return {command, entry.name, entry.summary, std::move(usage), std::move(example), std::move(options)};
}

}  // namespace

const ShellOptions& shell_options() {
  static const ShellOptions options;
  return options;
}

const std::vector<ShellCommand>& shell_commands() {
  static const std::vector<ShellCommand> all{
      in_a_shell(api::Command::answer, "GAME [RULES]", "werewolf --players 6"),
      in_a_shell(api::Command::table, "GAME [RULES]", "werewolf --players 8..18"),
      in_a_shell(api::Command::simulate, "GAME [RULES] --trials N", "werewolf --players 6 --trials 100000"),
      in_a_shell(api::Command::check, "GAME [RULES] (--data FILE | --observed NAME=VALUE...)",
                 "werewolf --players 6 --data results.csv")};
  return all;
}

const ShellCommand* find_command(std::string_view name) {
  const auto found = std::ranges::find(shell_commands(), name, &ShellCommand::name);
  return found == shell_commands().end() ? nullptr : &*found;
}

Options tool_options() {
  const ShellOptions& o = shell_options();
  return {o.json, o.csv, o.markdown, o.output, o.threads, o.stats};
}

std::string label_of(const Option& option) {
  return option.positional ? option.placeholder : "--" + option.name;
}

std::string as_flag(const Mention& mention, const Options& known) {
  if (mention.is_command()) return '`' + mention.value + '`';
  const Option* option = find_option(known, mention.name);
  if (option != nullptr && option->positional)
    return mention.value.empty() ? option->placeholder : mention.value;
  return "--" + mention.name + (mention.value.empty() ? "" : ' ' + mention.value);
}

}  // namespace oddsmith::cli
