#include "cli/serve.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "cli/arguments.hpp"
#include "solver/error.hpp"

namespace oddsmith::cli {
namespace {

struct ServeEntry final : api::Entry {
  ServeEntry()
      : Entry({.name = "serve",
               .summary = "a page for a browser, and JSON for programs, until Ctrl-C",
               .example = "--port 8080",
               .more_examples = {"--host 0.0.0.0"}}) {}

  const api::Handle<int> port = integer({.name = "port",
                                         .placeholder = "P",
                                         .help = "the port; 0 takes a free one",
                                         .by_default = 8015,
                                         .least = 0,
                                         .most = 65535});
  const api::Handle<std::string> host =
      text({.name = "host",
            .placeholder = "H",
            .help = "the address to listen on; 0.0.0.0 lets in the other devices of your network",
            .by_default = "127.0.0.1"});
  const api::Handle<Rational> time_limit = rational({.name = "time-limit",
                                                     .placeholder = "SECONDS",
                                                     .help = "how long the work on one question may take",
                                                     .by_default = 10,
                                                     .least = 0,
                                                     .most = 86'400});
  const api::Handle<int> memory_limit = integer({.name = "memory-limit",
                                                 .placeholder = "MIB",
                                                 .help = "how much memory it may take",
                                                 .by_default = 2048,
                                                 .least = 64});
};

const ServeEntry& serve_options() {
  static const ServeEntry entry;
  return entry;
}

}  // namespace

const api::Entry& serve_entry() { return serve_options(); }

void serve(std::span<const std::string> words) {
  const ServeEntry& entry = serve_options();
  api::Given given;
  for (const auto& [name, text] : parse_arguments(words, entry.options()))
    given.emplace_back(find_option(entry.options(), name), text);
  const api::Parameters settings(entry.options(), given);
  const double seconds = to_double(settings[entry.time_limit]);
  if (seconds < 0.001) throw InputError(message("{time-limit} must be at least 0.001"));

#ifdef ODDSMITH_HAS_SERVER
  const std::string program = "/proc/self/exe";
#else
  const std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename(server_name);
#endif
  execl(program.c_str(), server_name, "--server", settings[entry.host].c_str(),
        std::to_string(settings[entry.port]).c_str(), fmt::to_string(seconds).c_str(),
        std::to_string(settings[entry.memory_limit]).c_str(), nullptr);
  throw InputError(fmt::format("cannot start the server, {}: {}", program, std::strerror(errno)));
}

}  // namespace oddsmith::cli
