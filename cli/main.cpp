#include <csignal>
#include <cstdio>
#include <new>
#include <string>
#include <vector>

#include "cli/app/run.hpp"
#include "cli/write/output.hpp"
#include "cli/write/text.hpp"
#include "solver/error.hpp"

namespace {

std::string flag(const oddsmith::Mention& mention) {
  if (mention.is_command()) return '`' + mention.value + '`';
  return "--" + mention.name + (mention.value.empty() ? "" : " " + mention.value);
}

int refuse(const std::string& message, oddsmith::cli::ExitCode code) {
  std::fprintf(stderr, "oddsmith: %s\n", oddsmith::cli::printable(message).c_str());
  return code;
}

}  // namespace

int main(int argc, char** argv) {
  namespace cli = oddsmith::cli;
  // A failed write then returns, so that unfinished files are removed on the way out.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return cli::run(std::vector<std::string>(argv + 1, argv + argc));
  } catch (const cli::ClosedPipe&) {  // stop quietly, as other programs do; 0 could pass for a verdict
    std::signal(SIGPIPE, SIG_DFL);
    std::raise(SIGPIPE);
    return 128 + SIGPIPE;
  } catch (const oddsmith::InputError& error) {
    return refuse(error.whole().worded(flag), cli::exit_bad_input);
  } catch (const oddsmith::LimitError& error) {
    return refuse(error.whole().worded(flag), cli::exit_past_limit);
  } catch (const std::bad_alloc&) {
    return refuse("out of memory; ask about a smaller game, or use `simulate`", cli::exit_past_limit);
  } catch (const std::exception& error) {
    return refuse(std::string("internal fault: ") + error.what(), cli::exit_fault);
  }
}
