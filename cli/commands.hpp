// The library's commands as a shell has them, with the options for its files, terminal and limits.
#pragma once

#include <string>
#include <vector>

#include "api/ask/catalogue.hpp"

namespace oddsmith::cli {

using api::Option;
using api::Options;

struct ShellOptions final : api::OptionList {
  template <class T>
  using Handle = api::Handle<T>;

  ShellOptions() {
    exclude(csv, {json});
    exclude(markdown, {json, csv});
  }

  const Handle<bool> json = flag({.name = "json", .help = "write JSON"});
  const Handle<bool> csv = flag({.name = "csv", .help = "write CSV"});
  const Handle<bool> markdown = flag({.name = "markdown", .help = "write a Markdown table"});
  const Handle<int> digits = integer({.name = "digits",
                                      .placeholder = "N",
                                      .help = "decimals to show; makes --get print a decimal",
                                      .least = 0,
                                      .most = 100'000,
                                      .purpose = api::Purpose::method});
  const Handle<std::string> output =
      text({.name = "output", .placeholder = "FILE", .help = "write there, whole or not at all"});
  const Handle<std::string> plot =
      text({.name = "plot", .placeholder = "FILE", .help = "also draw a picture, .svg or .png"});
  const Handle<int> threads = integer({.name = "threads",
                                       .placeholder = "T",
                                       .help = "use at most T threads, not all cores",
                                       .least = 1,
                                       .most = 1024,
                                       .purpose = api::Purpose::method});
  const Handle<std::uint64_t> max_states =
      count({.name = "max-states",
             .placeholder = "N",
             .help = "refuse a game with more states; for exact, the default is a tenth as many",
             .by_default = static_cast<std::int64_t>(Limits().max_states),
             .least = 1,
             .purpose = api::Purpose::method});
  const Handle<std::uint64_t> max_memory =
      count({.name = "max-memory",
             .placeholder = "MIB",
             .help = "refuse a question that holds more; if left out, only exact numbers count",
             .by_default = static_cast<std::int64_t>(Limits().max_bytes >> 20),
             .least = 1,
             .most = INT32_MAX,
             .purpose = api::Purpose::method});
  const Handle<bool> stats = flag({.name = "stats", .help = "report states, time and memory on stderr"});
};

const ShellOptions& shell_options();

struct ShellCommand {
  api::Command command;
  std::string name;  // empty for the plain answer
  std::string summary;
  std::string usage;
  std::string example;
  Options options;  // the library's and the shell's
};

// The plain answer comes first.
const std::vector<ShellCommand>& shell_commands();

// Null if there is none of this name.
const ShellCommand* find_command(std::string_view name);

// Those of the shell's options that go with a tool.
Options tool_options();

// "--players", or the placeholder if it is positional.
std::string label_of(const Option& option);

// Words a mention as it is typed: "--win parity". `known` tells which options are positional.
std::string as_flag(const Mention& mention, const Options& known = {});

}  // namespace oddsmith::cli
