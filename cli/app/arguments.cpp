#include "cli/app/arguments.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <map>

#include "cli/rules/suggest.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

std::string name_in(const std::string& word) { return word.substr(2, word.find('=') - 2); }

[[noreturn]] void refuse_unknown(const std::string& name, std::span<const Option> options, std::string hint) {
  std::vector<std::string> labels;
  for (const Option& known : options) {
    if (!known.positional) labels.push_back(known.label());
  }
  if (hint.empty()) hint = did_you_mean(name, labels);
  throw InputError(
      fmt::format("there is no option --{} here{}", name, hint.empty() ? "; --help lists them" : hint));
}

// The commonest slips, put more plainly than the parser would.
void refuse_slips(std::span<const std::string> words, std::span<const Option> options,
                  const std::function<std::string(const std::string&)>& elsewhere) {
  for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
    if (!word->starts_with("--")) continue;
    const Option* option = find_option(options, name_in(*word));
    if (option == nullptr || option->positional)
      refuse_unknown(name_in(*word), options, elsewhere(name_in(*word)));
    const bool has_value = word->find('=') != std::string::npos
                               ? !word->ends_with('=') || option->repeats
                               : word + 1 != words.end() && !word[1].starts_with("--");
    if (option->type != Type::flag && !has_value) {
      throw InputError(fmt::format("{} needs a value: {}", option->label(), option->help));
    }
  }
}

}  // namespace

Given parse_arguments(std::span<const std::string> words, std::span<const Option> options,
                      const std::function<std::string(const std::string&)>& elsewhere) {
  refuse_slips(words, options, elsewhere);
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::map<const CLI::Option*, const Option*> meanings;
  for (const Option& option : options) {
    const std::string name = option.positional ? option.name : option.label();
    CLI::Option* added = option.type == Type::flag ? app.add_flag(name) : app.add_option(name);
    if (!option.positional) added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (option.repeats) added->allow_extra_args();
    meanings[added] = &option;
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

  Given given;
  std::map<const CLI::Option*, std::size_t> uses;
  for (const CLI::Option* used : app.parse_order()) {
    const Option& option = *meanings.at(used);
    const std::size_t use = uses[used]++;
    if (use > 0 && !option.repeats && used->results()[use] != used->results()[0]) {
      throw InputError(fmt::format("{} is given twice, with different values", option.label()));
    }
    if (use == 0 || option.repeats) given.emplace_back(option.name, used->results().at(use));
  }
  return given;
}

}  // namespace oddsmith::cli
