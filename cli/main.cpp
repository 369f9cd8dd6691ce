#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>
#include <string>
#include <vector>

#include "api/text/typeset.hpp"
#include "cli/run.hpp"
#include "solver/memory.hpp"

namespace cli = oddsmith::cli;

namespace {

// Memory can also run out as a thread is started, which TBB reports only in words, and on any thread.
cli::ExitCode report_fault() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    cli::exit_for_lack_of_memory();
  } catch (const std::exception& error) {
    if (std::strstr(error.what(), std::strerror(EAGAIN)) != nullptr) cli::exit_for_lack_of_memory();
    std::fprintf(stderr, "oddsmith: internal fault: %s\n", oddsmith::api::printable(error.what()).c_str());
  }
  return cli::exit_fault;
}

}  // namespace

int main(int argc, char** argv) {
  // A failed write then returns, so that unfinished files are removed on the way out.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  oddsmith::on_out_of_memory(cli::exit_for_lack_of_memory);
  std::set_terminate([] {
    if (std::current_exception()) report_fault();
    std::abort();
  });
  try {
    return cli::run(std::vector<std::string>(argv + 1, argv + argc));
  } catch (
      const oddsmith::api::ClosedPipe&) {  // stop quietly, as other programs do; 0 could pass for a verdict
    std::signal(SIGPIPE, SIG_DFL);
    std::raise(SIGPIPE);
    return 128 + SIGPIPE;
  } catch (const std::exception&) {
    return report_fault();
  }
}
