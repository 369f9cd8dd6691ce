#include <csignal>
#include <cstdio>
#include <new>
#include <string>
#include <system_error>
#include <vector>

#include "api/text/typeset.hpp"
#include "cli/run.hpp"
#include "cli/serve.hpp"
#include "solver/memory.hpp"

namespace cli = oddsmith::cli;

int main(int argc, char** argv) {
#ifdef ODDSMITH_HAS_SERVER
  if (argc > 0 && std::string_view(argv[0]) == cli::server_name)
    return cli::run_server({argv + 1, argv + argc});
#endif
  // A failed write then returns, so that unfinished files are removed on the way out.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  oddsmith::on_out_of_memory(cli::exit_for_lack_of_memory);
  try {
    return cli::run(std::vector<std::string>(argv + 1, argv + argc));
  } catch (
      const oddsmith::api::ClosedPipe&) {  // stop quietly, as other programs do; 0 could pass for a verdict
    std::signal(SIGPIPE, SIG_DFL);
    std::raise(SIGPIPE);
    return 128 + SIGPIPE;
  } catch (const std::bad_alloc&) {
    cli::exit_for_lack_of_memory();
  } catch (const std::exception& error) {
    const auto* refusal = dynamic_cast<const std::system_error*>(&error);  // of room for a thread, perhaps
    if (refusal != nullptr && refusal->code() == std::errc::resource_unavailable_try_again)
      cli::exit_for_lack_of_memory();
    std::fprintf(stderr, "oddsmith: internal fault: %s\n", oddsmith::api::printable(error.what()).c_str());
    return cli::exit_fault;
  }
}
