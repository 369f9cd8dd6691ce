#include "cli/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <map>

#include "api/text/suggest.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

std::string name_in(const std::string& word) { return word.substr(2, word.find('=') - 2); }

// Unlike in the library, a name with underscores is none.
const Option* find_flag(const Options& options, const std::string& name) {
  const Option* option = find_option(options, name);
  return option != nullptr && option->name == name && !option->positional ? option : nullptr;
}

bool repeats(const Option& option) { return option.type == api::Type::texts; }

[[noreturn]] void refuse_unknown(const std::string& name, const Options& options) {
  std::vector<std::string> homes;
  for (const ShellCommand& command : shell_commands()) {
    if (find_flag(command.options, name) != nullptr)
      homes.push_back(fmt::format("`oddsmith {}GAME`", command.name.empty() ? "" : command.name + ' '));
  }
  std::vector<std::string> labels;
  for (const Option* known : options) {
    if (!known->positional) labels.push_back(label_of(*known));
  }
  const std::string hint = homes.empty() ? api::did_you_mean(name, labels)
                                         : fmt::format("; it goes with {}", fmt::join(homes, " or "));
  throw InputError(
      fmt::format("there is no option --{} here{}", name, hint.empty() ? "; --help lists them" : hint));
}

// The commonest slips, put more plainly than the parser would.
void refuse_slips(std::span<const std::string> words, const Options& options) {
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    if (!word->starts_with("--")) continue;
    const Option* option = find_flag(options, name_in(*word));
    if (option == nullptr) refuse_unknown(name_in(*word), options);
    const bool has_value = word->find('=') != std::string::npos
                               ? !word->ends_with('=') || repeats(*option)
                               : word + 1 != words.end() && !word[1].starts_with("--");
    if (option->type != api::Type::flag && !has_value)
      throw InputError(message("{} needs a value: {}", option->mention(), option->help));
  }
}

}  // namespace

api::Typed parse_arguments(std::span<const std::string> words, const Options& options) {
  refuse_slips(words, options);
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::map<const CLI::Option*, const Option*> meanings;
  for (const Option* meaning : options) {
    const Option& option = *meaning;
    const std::string name = option.positional ? option.name : label_of(option);
    CLI::Option* added = option.type == api::Type::flag ? app.add_flag(name) : app.add_option(name);
    if (!option.positional) added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (repeats(option)) added->allow_extra_args();
    meanings[added] = meaning;
  }
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
  for (const std::string& extra : app.remaining()) {
    if (extra == "--") continue;
    const bool takes_data = find_option(options, "data") != nullptr;
    throw InputError(fmt::format("'{}' belongs to no option; {}", extra,
                                 takes_data ? "a file of results goes after --data" : "--help lists them"));
  }

  api::Typed given;
  std::map<const CLI::Option*, std::size_t> uses;
  for (const CLI::Option* used : app.parse_order()) {
    const Option& option = *meanings.at(used);
    const std::size_t use = uses[used]++;
    if (use > 0 && !repeats(option) && used->results()[use] != used->results()[0]) {
      throw InputError(fmt::format("{} is given twice, with different values", label_of(option)));
    }
    if (use == 0 || repeats(option)) given.emplace_back(option.name, used->results().at(use));
  }
  return given;
}

}  // namespace oddsmith::cli
